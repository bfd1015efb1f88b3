#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <asset/infinity/pvrz.hpp>
#include <asset/infinity/tile_size.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace asset::infinity {

enum class TisKind : std::uint8_t { palette, pvrz };
[[nodiscard]] std::string_view to_string(TisKind kind) noexcept;

/// A list of tiles. It has no width or height; a WED arranges it.
struct Tis {
  TisKind kind = TisKind::palette;
  TileSize tile_size;
  bool has_header = true;  ///< Archives store a TIS without one.
  std::uint32_t tile_count = 0;
  std::vector<TileRecord> records;  ///< PVRZ kind only, as stored in the file.
  Bytes palette_tiles;              ///< Palette kind only: each tile's palette, then its indices.
  /// One per tile if the tools unpacked the tileset, and always empty in a game. A texture that has
  /// a size replaces that palette tile.
  std::vector<Pvrz> textures{};

  /// One tile's part of `palette_tiles`. Requires the palette kind and an index below the count.
  [[nodiscard]] std::span<const std::byte> palette_tile(std::uint32_t index) const noexcept {
    const std::size_t length = palette_tiles.size() / tile_count;
    return std::span(palette_tiles).subspan(index * length, length);
  }
};

/// Reads either kind, with or without a header. If the file is truncated, keeps the complete tiles
/// and warns. Diagnostics name no file.
[[nodiscard]] Result<Tis> parse_tis(std::span<const std::byte> bytes, LogSink* log = nullptr);

}  // namespace asset::infinity
