#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/decode/picture_window.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset {

/// Where tiles lie in a picture.
struct TileSheet {
  Point origin{};  ///< The position of the first slot.
  std::int32_t spacing_px = 0;
  std::int32_t columns = 1;
  std::vector<std::optional<std::uint32_t>> slots{};  ///< Row by row.

  [[nodiscard]] std::int32_t rows() const {
    return static_cast<std::int32_t>((slots.size() + columns - 1) / columns);
  }
  [[nodiscard]] Rect slot_rect(std::size_t slot, std::int32_t tile_px) const {
    const std::int32_t step = tile_px + spacing_px;
    return {origin.x + static_cast<std::int32_t>(slot % columns) * step,
            origin.y + static_cast<std::int32_t>(slot / columns) * step, tile_px, tile_px};
  }
};

/// Makes a sheet of the `cells` of one plane. With `homes_only`, a tile gets a slot only at its
/// home.
[[nodiscard]] TileSheet sheet_of_plane(const TileLayout& layout, int plane, const Rect& cells,
                                       bool homes_only);

/// Returns, by slot, the primary tiles in `cells` whose home is another cell.
[[nodiscard]] std::map<std::size_t, std::uint32_t> repeats_in(const TileLayout& layout,
                                                              const Rect& cells);

/// Requires no origin and no spacing. Empty slots are transparent. The result borrows its
/// arguments.
[[nodiscard]] RowSource rows_of(const TileSheet& sheet, const Tiles& tiles);

/// Moves the windows down the sheet together, and calls `visit` from all threads for each slot,
/// with its rectangle grown by `margin`.
[[nodiscard]] Result<void> for_each_slot(
    const TileSheet& sheet, std::span<PictureWindow> windows, std::int32_t tile_px,
    std::int32_t margin, const Workers& workers,
    const std::function<void(std::size_t slot, const Rect& area)>& visit);

}  // namespace asset
