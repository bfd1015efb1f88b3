#include <algorithm>
#include <asset/iso/depth_table.hpp>
#include <asset/iso/projection.hpp>
#include <cmath>

#include "iso/cell_shape.hpp"

namespace asset {
namespace {

// Returns the y of a cell's far edge at `x`. Both are in pixels from its centre.
double far_edge_at(const std::array<Double2, 6>& corners, double x) {
  const auto [left, right] = std::minmax_element(corners.begin(), corners.end(),
                                                 [](Double2 a, Double2 b) { return a.x < b.x; });
  x = std::clamp(x, left->x, right->x);
  double y = HUGE_VAL;
  Double2 from = corners.back();
  for (const Double2 to : corners) {
    if (from.x != to.x && x >= std::min(from.x, to.x) && x <= std::max(from.x, to.x))
      y = std::min(y, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x));
    from = to;
  }
  return y;
}

// The view ray is vertical on the screen, so this goes up from each cell's far edge to the next.
std::optional<PickedCell> pick_by_outline(const Projection& projection, const DepthTable& table,
                                          Vec2 pixel) {
  constexpr double past_edge_px = 1.0 / 1024;
  constexpr double beyond_any_table = 2 * max_world_coordinate;
  const CellSteps steps = cell_steps(projection);
  const std::array corners = cell_corners(projection);
  const double step_px = projection.tile.height / 2.0;
  double entered_at = table.highest_bound() + 1;
  for (bool from_outside = true; entered_at >= table.lowest_bound();) {
    const double y = pixel.y + entered_at * step_px - past_edge_px;
    const Double2 position = steps.to_world({pixel.x, y});
    if (!(std::abs(position.x) < beyond_any_table && std::abs(position.y) < beyond_any_table))
      break;
    const Point cell = cell_containing(projection, position);
    const Double2 center = steps.to_screen({cell.x + 0.5, cell.y + 0.5});
    const double edge = center.y + far_edge_at(corners, pixel.x - center.x);
    const double leaves_at = (std::min(edge, y) - pixel.y) / step_px;
    if (table.covers(cell) && table.height_at(cell) >= leaves_at) {
      const bool on_top = table.height_at(cell) < entered_at;
      if (!on_top && from_outside && entered_at <= 0) break;
      return PickedCell{cell, on_top};
    }
    from_outside = !table.covers(cell);
    entered_at = leaves_at;
  }
  return {};
}

Vec2 to_floats(Double2 pair) { return {static_cast<float>(pair.x), static_cast<float>(pair.y)}; }

// The shift of a staggered column or row against line 0, in half cells.
std::int32_t shift_of_line(const EditorGrid& grid, std::int32_t line) {
  return grid.even ? -(line & 1) : line & 1;
}

}  // namespace

Vec2 Projection::to_screen(Vec2 position, float height) const noexcept {
  const Double2 level = cell_steps(*this).to_screen({position.x, position.y});
  return to_floats({level.x, level.y - double{height} * tile.height / 2});
}

Vec2 Projection::to_world(Vec2 pixel, float height) const noexcept {
  return to_floats(
      cell_steps(*this).to_world({pixel.x, pixel.y + double{height} * tile.height / 2}));
}

// Walks along the view ray, which drops two steps of height per cell.
std::optional<PickedCell> Projection::pick(const DepthTable& table, Vec2 pixel) const noexcept {
  if (is_hexagonal() || skew != Point{}) return pick_by_outline(*this, table, pixel);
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

Point Projection::cell_at(Vec2 position) const noexcept {
  return cell_containing(*this, {clamp_to_domain(position.x), clamp_to_domain(position.y)});
}

std::span<const Point> Projection::neighbors() const noexcept {
  static constexpr Point square[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  static constexpr Point flat_top[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};
  static constexpr Point pointed_top[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
  if (!is_hexagonal()) return square;
  return hex_axis == StaggerAxis::x ? flat_top : pointed_top;
}

std::int32_t Projection::height_under(const DepthTable& table, Vec2 position,
                                      float radius) const noexcept {
  if (!is_hexagonal()) return table.height_under(position, radius);
  std::optional<std::int32_t> highest;
  for_each_hexagon_under(*this, table.covered(), position, radius, [&](Point cell) {
    highest = std::max(highest.value_or(-max_height), table.height_at(cell));
  });
  return highest.value_or(0);
}

Point EditorGrid::to_map(Point editor_cell) const noexcept {
  const auto [column, row] = editor_cell;
  if (axis == StaggerAxis::none) return {origin.x + column, origin.y + row};
  const bool by_row = axis == StaggerAxis::y;
  const std::int32_t across = by_row ? 2 * column + shift_of_line(*this, row) : column;
  const std::int32_t down = by_row ? row : 2 * row + shift_of_line(*this, column);
  return {origin.x + (down + across) / 2, origin.y + (down - across) / 2};
}

Point EditorGrid::to_editor(Point cell) const noexcept {
  const std::int32_t x = cell.x - origin.x;
  const std::int32_t y = cell.y - origin.y;
  if (axis == StaggerAxis::none) return {x, y};
  if (axis == StaggerAxis::y) return {(x - y - shift_of_line(*this, x + y)) / 2, x + y};
  return {x - y, (x + y - shift_of_line(*this, x - y)) / 2};
}

}  // namespace asset
