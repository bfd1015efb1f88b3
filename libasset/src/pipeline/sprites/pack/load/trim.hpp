#pragma once

#include <asset/image/image.hpp>

namespace asset {

/// The least rectangle outside which every byte is 0; empty, at the origin, when all are. Hidden
/// colour counts, so clear it first unless it must be kept.
[[nodiscard]] Rect used_bounds(const Image& image);

}  // namespace asset
