#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstddef>
#include <span>
#include <string_view>

namespace asset {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Any kind of PNG as straight RGBA. Samples are used as stored: no gamma or profile is applied,
/// and 16 bits keep their high byte. Errors name no file.
[[nodiscard]] Result<Image> decode_png(std::span<const std::byte> bytes);

/// The same through libpng alone, which `decode_png` uses for all but the common kinds.
[[nodiscard]] Result<Image> decode_png_with_libpng(std::span<const std::byte> bytes);

}  // namespace asset
