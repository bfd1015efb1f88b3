#pragma once

// The parts of `decode_image`.

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <span>
#include <string_view>

namespace asset {

/// Decodes with stb_image. `format` ("JPEG") is what errors call the file.
[[nodiscard]] Result<Image> decode_with_stb(std::span<const std::byte> bytes,
                                            std::string_view format);
[[nodiscard]] Result<Image> decode_bmp(std::span<const std::byte> bytes);
/// The merged picture of a Photoshop document in RGB, grey or indexed colour. Layers are not read.
[[nodiscard]] Result<Image> decode_psd(std::span<const std::byte> bytes);

/// The EXIF orientation of a JPEG, PNG or WebP file, from 1 to 8. 1 is upright, and the default.
[[nodiscard]] int exif_orientation(std::span<const std::byte> file);
/// Turns and mirrors the stored pixels as viewers do.
void apply_orientation(Image& image, int orientation);

}  // namespace asset
