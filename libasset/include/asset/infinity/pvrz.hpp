#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <span>

namespace asset::infinity {

/// Also known as DXT1 and DXT5.
enum class BlockFormat : std::uint8_t { bc1, bc3 };
[[nodiscard]] std::string_view to_string(BlockFormat format) noexcept;

/// The bytes of one block of 4 x 4 texels.
[[nodiscard]] constexpr std::size_t block_bytes(BlockFormat format) noexcept {
  return format == BlockFormat::bc1 ? 8 : 16;
}

/// The bytes of the blocks that cover `size`.
[[nodiscard]] constexpr std::size_t block_bytes(BlockFormat format, Size size) noexcept {
  const Size blocks{(size.width + 3) / 4, (size.height + 3) / 4};
  return static_cast<std::size_t>(blocks.area()) * block_bytes(format);
}

/// A compressed texture, which a GPU can use unchanged.
struct Pvrz {
  Size size;
  BlockFormat format = BlockFormat::bc1;
  Bytes blocks;  ///< Row by row.
  /// Replaces `blocks` in a texture that the tools decoded. Always empty in a game.
  Image texels{};
};

/// Reads the top level of a `.pvrz` file. Never inflates past the length that the file declares.
/// Errors name no file.
[[nodiscard]] Result<Pvrz> parse_pvrz(std::span<const std::byte> bytes);

/// The texels of `area`, which need not lie on block edges, with straight alpha. Bits are widened
/// by repeating them, and mixed colours are truncated. Requires an area inside `size`, and
/// `block_bytes(format, size)` bytes.
[[nodiscard]] Image decode_blocks(std::span<const std::byte> blocks, BlockFormat format, Size size,
                                  const Rect& area);

[[nodiscard]] Image decode_blocks(const Pvrz& page, const Rect& area);
[[nodiscard]] inline Image decode_blocks(const Pvrz& page) {
  return decode_blocks(page, rect_at({}, page.size));
}

}  // namespace asset::infinity
