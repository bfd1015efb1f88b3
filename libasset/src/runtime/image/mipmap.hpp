#pragma once

#include <asset/image/image.hpp>

namespace asset {

/// Returns the next mipmap level: the mean of each 2 x 2 texels. Straight colours are weighted by
/// their alpha, so a hidden colour counts only where all four texels are transparent.
[[nodiscard]] Image next_mipmap(const Image& level, bool premultiplied);

}  // namespace asset
