#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstddef>
#include <span>
#include <string_view>

namespace asset {

enum class ImageFormat : std::uint8_t { unknown, png, jpeg, webp, gif, bmp, psd, aseprite, tga };

/// Recognises a file by its first bytes.
[[nodiscard]] ImageFormat image_format(std::span<const std::byte> bytes);

/// Decodes a file of any `ImageFormat` to straight RGBA, upright by its EXIF orientation. For an
/// animation it returns the first frame. Errors name no file.
[[nodiscard]] Result<Image> decode_image(std::span<const std::byte> bytes);

/// Whether a folder search takes a file of this name as art.
[[nodiscard]] bool has_art_extension(std::string_view name);

}  // namespace asset
