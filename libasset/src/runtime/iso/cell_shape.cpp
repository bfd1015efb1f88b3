#include "iso/cell_shape.hpp"

#include <cmath>

namespace asset {
namespace {

// Half a straight side, as a share of the distance between two staggered lines.
double half_side_share(const Projection& projection) {
  const Size tile = projection.tile;
  const std::int32_t length = projection.hex_axis == StaggerAxis::x ? tile.width : tile.height;
  return std::min(0.5, static_cast<double>(projection.hex_side) / (length + projection.hex_side));
}

}  // namespace

CellSteps cell_steps(const Projection& projection) noexcept {
  const double width = projection.tile.width;
  const double height = projection.tile.height;
  if (projection.orientation == Orientation::orthogonal) {
    return {{width, static_cast<double>(projection.skew.y)},
            {static_cast<double>(projection.skew.x), height}};
  }
  const double across = width + (projection.hex_axis == StaggerAxis::x ? projection.hex_side : 0);
  const double down = height + (projection.hex_axis == StaggerAxis::y ? projection.hex_side : 0);
  return {{across / 2, down / 2}, {-across / 2, down / 2}};
}

std::array<Double2, 6> cell_corners(const Projection& projection) noexcept {
  const CellSteps steps = cell_steps(projection);
  const double side = half_side_share(projection);
  const double tip = 1 - side;
  const auto [x, y] = steps.x;
  if (projection.hex_axis == StaggerAxis::x) {
    return {{{side * x, -y},
             {tip * x, 0},
             {side * x, y},
             {-side * x, y},
             {-tip * x, 0},
             {-side * x, -y}}};
  }
  if (projection.hex_axis == StaggerAxis::y) {
    return {{{0, -tip * y},
             {x, -side * y},
             {x, side * y},
             {0, tip * y},
             {-x, side * y},
             {-x, -side * y}}};
  }
  const Double2 last = steps.to_screen({-0.5, 0.5});
  return {steps.to_screen({-0.5, -0.5}),
          steps.to_screen({0.5, -0.5}),
          steps.to_screen({0.5, 0.5}),
          last,
          last,
          last};
}

double hexagon_distance(const Projection& projection, Point cell, Double2 position) noexcept {
  const double x = position.x - cell.x - 0.5;
  const double y = position.y - cell.y - 0.5;
  const bool by_column = projection.hex_axis == StaggerAxis::x;
  const double to_tip = std::abs(by_column ? x - y : x + y);
  const double to_side = std::abs(by_column ? x + y : x - y);
  const double side = half_side_share(projection);
  return std::max(to_side, (to_tip + (1 - 2 * side) * to_side) / (1 - side));
}

Point cell_containing(const Projection& projection, Double2 position) noexcept {
  const auto floor = [](double value) { return static_cast<std::int32_t>(std::floor(value)); };
  if (!projection.is_hexagonal()) return {floor(position.x), floor(position.y)};
  // It is one of the four cells whose centres surround the position.
  Point nearest;
  double min_distance = HUGE_VAL;
  for_each_cell({floor(position.x - 0.5), floor(position.y - 0.5), 2, 2}, [&](Point cell) {
    const double distance = hexagon_distance(projection, cell, position);
    if (distance > min_distance) return;
    min_distance = distance;
    nearest = cell;
  });
  return nearest;
}

}  // namespace asset
