#pragma once

#include <cstdint>
#include <string_view>

namespace asset::infinity {

/// The side of a tile in map pixels, whatever its size in texels.
inline constexpr std::int32_t cell_px = 64;

/// Where a tile of a PVRZ tileset lies.
struct TileRecord {
  static constexpr std::int32_t black = -1;  ///< The page of an opaque black tile.
  static constexpr std::int32_t last_page = 99;
  static constexpr std::int32_t last_coordinate = 16384;

  std::int32_t page = black;
  std::int32_t u = 0;
  std::int32_t v = 0;
  friend constexpr bool operator==(const TileRecord&, const TileRecord&) = default;
};

enum class TileSizeSource : std::uint8_t { header, table, heuristic };
[[nodiscard]] std::string_view to_string(TileSizeSource source) noexcept;

struct TileSize {
  std::int32_t side_px = cell_px;
  TileSizeSource from = TileSizeSource::header;

  [[nodiscard]] constexpr std::int32_t scale() const noexcept { return side_px / cell_px; }
  friend constexpr bool operator==(const TileSize&, const TileSize&) = default;
};

}  // namespace asset::infinity
