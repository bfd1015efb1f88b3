#pragma once

#include <asset/core/diagnostic.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace asset::infinity {

/// A tile covers this many map pixels a side, whatever its own size.
inline constexpr std::int32_t cell_px = 64;

[[nodiscard]] constexpr bool is_tile_size(std::int64_t side) noexcept {
  return side == 64 || side == 128 || side == 256 || side == 512;
}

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

/// The first of these that gives one of the four sizes:
/// 1. `header_field`, the value at 0x14. Any other value is logged and counts as absent.
/// 2. The GCD of the differences between those of the first 32 records that share a page.
/// 3. A guess, which is logged: the commonest step between consecutive records; else 256 when a
///    coordinate exceeds 1024; else 64.
[[nodiscard]] TileSize decide_tile_size(std::optional<std::uint32_t> header_field,
                                        std::span<const TileRecord> records,
                                        LogSink* log = nullptr);

}  // namespace asset::infinity
