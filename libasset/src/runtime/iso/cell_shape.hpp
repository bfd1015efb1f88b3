#pragma once

// The shapes of cells and of footprints, on any projection.

#include <array>
#include <asset/iso/projection.hpp>

#include "iso/grid.hpp"

namespace asset {

/// A position or a pixel, in double precision.
struct Double2 {
  double x = 0;
  double y = 0;
};

/// The pixels from a cell to the next along x and along y.
struct CellSteps {
  Double2 x;
  Double2 y;

  [[nodiscard]] double determinant() const noexcept { return x.x * y.y - y.x * x.y; }
  [[nodiscard]] Double2 to_screen(Double2 position) const noexcept {
    return {position.x * x.x + position.y * y.x, position.x * x.y + position.y * y.y};
  }
  [[nodiscard]] Double2 to_world(Double2 pixel) const noexcept {
    return {(pixel.x * y.y - pixel.y * y.x) / determinant(),
            (pixel.y * x.x - pixel.x * x.y) / determinant()};
  }
};
[[nodiscard]] CellSteps cell_steps(const Projection& projection) noexcept;

/// Returns a cell's corners in pixels from its centre, clockwise. Four-sided cells repeat the last.
[[nodiscard]] std::array<Double2, 6> cell_corners(const Projection& projection) noexcept;

/// `Projection::cell_at`. Requires a position within twice the domain of the depth key.
[[nodiscard]] Point cell_containing(const Projection& projection, Double2 position) noexcept;

/// Returns the factor by which a cell's hexagon must be scaled to reach `position`.
[[nodiscard]] double hexagon_distance(const Projection& projection, Point cell,
                                      Double2 position) noexcept;

/// Calls `visit(cell)` for each hexagon within `region` that a footprint overlaps.
template <class Visit>
void for_each_hexagon_under(const Projection& projection, const Rect& region, Vec2 position,
                            float radius, Visit visit) {
  const Point own = projection.cell_at(position);
  // A hexagon's corners are at most a cell from its centre.
  const Rect near = cells_under(position, 2 * radius + 1);
  for_each_cell(intersection(near, region), [&](Point cell) {
    const double distance = hexagon_distance(projection, cell, {position.x, position.y});
    if (cell == own || distance < 1 + 2 * (radius - contact_tolerance)) visit(cell);
  });
}

}  // namespace asset
