#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstddef>
#include <span>
#include <string_view>

namespace asset {

/// A PNG, JPEG, BMP, TGA, PSD or GIF, told by its content, as straight RGBA. Of an animation it
/// gives the first frame. Errors name no file.
[[nodiscard]] Result<Image> decode_image(std::span<const std::byte> bytes);

/// Whether the file starts as one that `decode_image` takes.
[[nodiscard]] bool is_image_file(std::span<const std::byte> bytes);

/// Whether a folder search takes a file of this name as art.
[[nodiscard]] bool has_art_extension(std::string_view name);

}  // namespace asset
