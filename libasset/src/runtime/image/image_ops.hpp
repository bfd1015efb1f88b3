#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstdint>

namespace asset {

/// Refuses a size, as a file states it, that is empty or above the limits for a whole image.
[[nodiscard]] Result<Size> checked_image_size(std::int64_t width, std::int64_t height);

/// Copies `area` of `source` to `at` in `target`. Requires that both lie inside their images.
void copy_pixels(const Image& source, const Rect& area, Image& target, Point at);
/// Requires that `area` lies inside `source`.
[[nodiscard]] Image crop(const Image& source, const Rect& area);

/// The same for any area: outside the image, its nearest pixel is repeated.
[[nodiscard]] Image crop_clamped(const Image& source, const Rect& area);
[[nodiscard]] Image turned_clockwise(const Image& source);
[[nodiscard]] Image turned_anticlockwise(const Image& source);
void mirror_left_right(Image& image);
void mirror_top_bottom(Image& image);

/// The CRC-32 of the RGBA bytes, which is what a manifest states for a page.
[[nodiscard]] std::uint32_t pixel_crc32(const Image& image);

}  // namespace asset
