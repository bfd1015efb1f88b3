#pragma once

// Checks that the picture decoders share.

#include <asset/image/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"

namespace asset {

[[nodiscard]] inline Error truncated_picture(std::string_view format, std::size_t file_bytes) {
  return {codes::image_truncated,
          {.byte_offset = file_bytes},
          concat("the ", format, " ends after ", file_bytes, " bytes, before its pixels do")};
}

/// Refuses a size above the limits, or far above what a file of this length can fill.
[[nodiscard]] inline Result<void> check_canvas(Size size, std::size_t file_bytes) {
  // More than LZW or deflate can code in one byte, plus room for a canvas that stays empty.
  constexpr std::int64_t max_pixels_per_byte = 8 * 1032;
  constexpr std::int64_t free_pixels = 1 << 24;
  ASSET_CHECK(checked_image_size(size.width, size.height));
  if (size.area() <= static_cast<std::int64_t>(file_bytes) * max_pixels_per_byte + free_pixels)
    return {};
  return Error(codes::image_truncated, {},
               concat("a file of ", file_bytes, " bytes cannot hold frames of ", size, " px"));
}

}  // namespace asset
