#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace asset {

/// How a GPU stores texels. All but `rgba8` are compressed in square blocks.
enum class TextureFormat : std::uint8_t {
  rgba8,
  bc1,
  bc3,
  bc7,
  astc4x4,
  astc5x5,
  astc6x6,
  astc8x8,
  astc10x10,
  astc12x12,
};

/// The name in manifests and for `--format`. That of `astc4x4` is `astc`.
[[nodiscard]] std::string_view to_string(TextureFormat format) noexcept;
/// Returns the compressed format of that name, if there is one.
[[nodiscard]] std::optional<TextureFormat> find_block_format(std::string_view name) noexcept;
/// In texels; 1 for `rgba8`.
[[nodiscard]] std::int32_t block_side(TextureFormat format) noexcept;
/// The bytes of the blocks that cover `size`.
[[nodiscard]] std::size_t texture_bytes(TextureFormat format, Size size) noexcept;

/// A texture as a GPU takes it.
struct TextureData {
  TextureFormat format = TextureFormat::rgba8;
  Size size;
  bool premultiplied = true;
  /// The full size, and then its mipmaps. Each holds its blocks row by row from the top.
  std::vector<std::vector<std::byte>> levels{};
};

/// Each level halves the sides, rounding down, to no less than 1.
[[nodiscard]] Size level_size(Size full, std::size_t level) noexcept;

/// Has the signature of `ZSTD_decompress`, which is the function to pass.
using ZstdDecompress = std::size_t (*)(void* out, std::size_t capacity, const void* in,
                                       std::size_t size);

/// Reads a 2D texture in a compressed `TextureFormat`. Without `zstd` it fails on a file that is
/// supercompressed. Errors name no file.
[[nodiscard]] Result<TextureData> parse_ktx2(std::span<const std::byte> bytes,
                                             ZstdDecompress zstd = nullptr);

}  // namespace asset
