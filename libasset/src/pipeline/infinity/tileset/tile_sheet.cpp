#include "pipeline/infinity/tileset/tile_sheet.hpp"

#include <algorithm>
#include <utility>

#include "core/try.hpp"

namespace asset {

TileSheet sheet_of_plane(const TileLayout& layout, int plane, const Rect& cells, bool homes_only) {
  TileSheet sheet{.columns = cells.width};
  for (std::int32_t y = cells.y; y < cells.bottom(); ++y) {
    for (std::int32_t x = cells.x; x < cells.right(); ++x) {
      sheet.slots.push_back(homes_only ? layout.tile_with_home(plane, {x, y})
                                       : layout.tile_at(plane, {x, y}));
    }
  }
  return sheet;
}

std::map<std::size_t, std::uint32_t> repeats_in(const TileLayout& layout, const Rect& cells) {
  const auto shown = sheet_of_plane(layout, TileLayout::primary_plane, cells, false).slots;
  const auto at_home = sheet_of_plane(layout, TileLayout::primary_plane, cells, true).slots;
  std::map<std::size_t, std::uint32_t> repeats;
  for (std::size_t slot = 0; slot < shown.size(); ++slot) {
    if (shown[slot] != at_home[slot]) repeats[slot] = *shown[slot];
  }
  return repeats;
}

RowSource rows_of(const TileSheet& sheet, const Tiles& tiles) {
  const std::int32_t side = tiles.side_px;
  const Size size{sheet.columns * side, sheet.rows() * side};
  return {
      size, [&sheet, &tiles, side, size](std::int32_t top, std::span<Rgba> rows) {
        std::fill(rows.begin(), rows.end(), Rgba{});
        const Rect band{0, top, size.width, static_cast<std::int32_t>(rows.size() / size.width)};
        for (auto slot = static_cast<std::size_t>(top / side) * sheet.columns;
             slot < sheet.slots.size(); ++slot) {
          const Rect place = sheet.slot_rect(slot, side);
          const Rect shown = intersection(place, band);
          if (shown.empty()) break;
          if (!sheet.slots[slot]) continue;
          paste(tiles.read(*sheet.slots[slot], {0, shown.y - place.y, side, shown.height}), rows,
                size.width, {shown.x, shown.y - top});
        }
      }};
}

Result<void> for_each_slot(const TileSheet& sheet, std::span<PictureWindow> windows,
                           std::int32_t tile_px, std::int32_t margin, const Workers& workers,
                           const std::function<void(std::size_t, const Rect&)>& visit) {
  const auto grown = [&](std::size_t slot) {
    const Rect place = sheet.slot_rect(slot, tile_px);
    return Rect{place.x - margin, place.y - margin, tile_px + 2 * margin, tile_px + 2 * margin};
  };
  // A PNG can only be decoded in order, so the next row is decoded while this one is visited.
  std::vector<Result<void>> reads(windows.size());
  for (std::size_t first = 0, next = 0; first < sheet.slots.size();) {
    const std::size_t readers = next < sheet.slots.size() ? windows.size() : 0;
    workers.for_each(readers + next - first, [&](std::size_t i) {
      if (i >= readers) return visit(first + i - readers, grown(first + i - readers));
      reads[i] = windows[i].read_ahead(grown(next).y, grown(next).bottom());
    });
    for (const Result<void>& read : reads) ASSET_CHECK(read);
    for (PictureWindow& window : windows) window.advance();
    first = std::exchange(next, std::min(next + sheet.columns, sheet.slots.size()));
  }
  return {};
}

}  // namespace asset
