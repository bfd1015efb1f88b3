#include <asset/iso/depth_table.hpp>
#include <asset/iso/projection.hpp>
#include <cmath>

#include "iso/grid.hpp"

namespace asset {

Vec2 Projection::to_screen(Vec2 position, float height) const noexcept {
  const double x = position.x;
  const double y = position.y;
  const bool diamond = orientation == Orientation::isometric;
  return {static_cast<float>((diamond ? x - y : 2 * x) * tile.width / 2),
          static_cast<float>(((diamond ? x + y : 2 * y) - height) * tile.height / 2)};
}

Vec2 Projection::to_world(Vec2 pixel, float height) const noexcept {
  const double across = double{pixel.x} / tile.width;
  const double down = double{pixel.y} / tile.height + double{height} / 2;
  if (orientation == Orientation::orthogonal)
    return {static_cast<float>(across), static_cast<float>(down)};
  return {static_cast<float>(down + across), static_cast<float>(down - across)};
}

// Walks along the view ray, which drops two steps of height per cell.
std::optional<PickedCell> Projection::pick(const DepthTable& table, Vec2 pixel) const noexcept {
  const Vec2 level = to_world(pixel);
  constexpr float beyond_any_table = max_world_coordinate + max_height;
  if (!(std::abs(level.x) < beyond_any_table && std::abs(level.y) < beyond_any_table)) return {};
  const bool diamond = orientation == Orientation::isometric;
  double entered_at = table.highest_bound() + 1;
  Point cell{static_cast<std::int32_t>(std::floor(level.x + (diamond ? entered_at / 2 : 0))),
             static_cast<std::int32_t>(std::floor(level.y + entered_at / 2))};
  for (bool from_outside = true; entered_at >= table.lowest_bound();) {
    const double leaves_row_at = 2 * (cell.y - double{level.y});
    const double leaves_column_at = diamond ? 2 * (cell.x - double{level.x}) : -HUGE_VAL;
    const double leaves_at = std::max(leaves_row_at, leaves_column_at);
    if (table.covers(cell) && table.height_at(cell) >= leaves_at) {
      const bool on_top = table.height_at(cell) < entered_at;
      if (!on_top && from_outside && entered_at <= 0) return {};
      return PickedCell{cell, on_top};
    }
    from_outside = !table.covers(cell);
    entered_at = leaves_at;
    if (leaves_row_at == leaves_at) --cell.y;
    if (leaves_column_at == leaves_at) --cell.x;
  }
  return {};
}

}  // namespace asset
