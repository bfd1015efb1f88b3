#pragma once

#include <asset/image/image.hpp>

namespace asset {

/// Returns the bounds of the pixels that are not all zero; empty if there are none. Hidden
/// colour counts, so clear it first unless it must be kept.
[[nodiscard]] Rect used_bounds(const Image& image);

/// Returns the bounds of the pixels whose alpha is at least `min_alpha`; empty if there are none.
[[nodiscard]] Rect alpha_bounds(const Image& image, int min_alpha);

[[nodiscard]] bool has_visible_pixel(const Image& image);
/// False for plain black and plain white, which editors put under the alpha of a blank image.
[[nodiscard]] bool has_color(const Image& image);

}  // namespace asset
