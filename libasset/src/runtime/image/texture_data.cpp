#include <algorithm>
#include <asset/image/texture_data.hpp>

#include "image/texture_formats.hpp"

namespace asset {

std::string_view to_string(TextureFormat format) noexcept { return traits_of(format).name; }

std::optional<TextureFormat> find_block_format(std::string_view name) noexcept {
  for (const TextureFormatTraits& traits : block_formats) {
    if (traits.name == name) return traits.format;
  }
  return std::nullopt;
}

std::int32_t block_side(TextureFormat format) noexcept { return traits_of(format).block_side; }

std::size_t texture_bytes(TextureFormat format, Size size) noexcept {
  const std::int32_t side = block_side(format);
  const Size blocks{(size.width + side - 1) / side, (size.height + side - 1) / side};
  return static_cast<std::size_t>(blocks.area()) * traits_of(format).block_bytes;
}

Size level_size(Size full, std::size_t level) noexcept {
  const std::size_t shift = std::min<std::size_t>(level, 31);
  return {std::max(full.width >> shift, 1), std::max(full.height >> shift, 1)};
}

}  // namespace asset
