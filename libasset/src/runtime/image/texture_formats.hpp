#pragma once

#include <asset/image/texture_data.hpp>

namespace asset {

struct TextureFormatTraits {
  TextureFormat format;
  std::string_view name;
  std::uint8_t block_side;
  std::uint8_t block_bytes;
  std::uint8_t vk_unorm;    ///< Its `VkFormat`. The sRGB variant of a block format is the next.
  std::uint16_t gl_format;  ///< Its internal format in OpenGL, without sRGB decoding.
};

/// In the order of `TextureFormat`.
inline constexpr TextureFormatTraits texture_formats[] = {
    {TextureFormat::rgba8, "rgba8", 1, 4, 37, 0x8058},
    {TextureFormat::bc1, "bc1", 4, 8, 133, 0x83F1},
    {TextureFormat::bc3, "bc3", 4, 16, 137, 0x83F3},
    {TextureFormat::bc7, "bc7", 4, 16, 145, 0x8E8C},
    {TextureFormat::astc4x4, "astc", 4, 16, 157, 0x93B0},
    {TextureFormat::astc5x5, "astc5x5", 5, 16, 161, 0x93B2},
    {TextureFormat::astc6x6, "astc6x6", 6, 16, 165, 0x93B4},
    {TextureFormat::astc8x8, "astc8x8", 8, 16, 171, 0x93B7},
    {TextureFormat::astc10x10, "astc10x10", 10, 16, 179, 0x93BB},
    {TextureFormat::astc12x12, "astc12x12", 12, 16, 183, 0x93BD},
};
inline constexpr auto block_formats = std::span(texture_formats).subspan<1>();

[[nodiscard]] constexpr const TextureFormatTraits& traits_of(TextureFormat format) {
  return texture_formats[static_cast<std::size_t>(format)];
}

[[nodiscard]] constexpr bool is_astc(TextureFormat format) {
  return format >= TextureFormat::astc4x4;
}

}  // namespace asset
