#pragma once

#include <asset/image/image.hpp>
#include <asset/sprite/frame.hpp>

namespace asset {

/// The frame on its untrimmed canvas. Requires that it lies on `page`.
[[nodiscard]] Image restore_frame(const Frame& frame, const Image& page);

}  // namespace asset
