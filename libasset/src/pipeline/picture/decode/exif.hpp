#pragma once

#include <asset/image/image.hpp>
#include <span>

namespace asset {

/// The EXIF orientation of a JPEG, PNG or WebP file, from 1 to 8. 1 is upright, and the default.
[[nodiscard]] int exif_orientation(std::span<const std::byte> file);

/// Turns and mirrors the stored pixels as viewers do.
void apply_orientation(Image& image, int orientation);

}  // namespace asset
