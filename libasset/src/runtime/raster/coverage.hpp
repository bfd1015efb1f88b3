#pragma once

// Which pixels a shape covers. A double holds any product of two floats, so nothing overflows
// before it is clamped to the target.

#include <algorithm>
#include <array>
#include <asset/core/geometry.hpp>
#include <cmath>
#include <limits>

namespace asset::raster {

/// The first pixel whose centre is at `edge` or beyond it, clamped to [0, `count`].
[[nodiscard]] inline int first_pixel_from(double edge, int count) {
  // Rounded up by hand, since plain x86-64 has no instruction for it.
  const double held = std::clamp(edge - 0.5, 0.0, static_cast<double>(count));
  const int whole = static_cast<int>(held);
  return whole + int{whole < held};
}

/// Calls `visit(y, left, right)` for each run of pixels [left, right) that a convex polygon with
/// finite corners covers. Polygons that share an edge cover each pixel along it once.
template <std::size_t Corners, class Visit>
void for_each_span(const std::array<Vec2, Corners>& corners, Size target, Visit visit) {
  struct Edge {
    double x, top, bottom, slope;
  };
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::array<Edge, Corners> edges{};
  double top = infinity;
  double bottom = -infinity;
  for (std::size_t i = 0; i < Corners; ++i) {
    // Always taken downward, so that both polygons along an edge compute the same crossings.
    Vec2 from = corners[i];
    Vec2 to = corners[(i + 1) % Corners];
    if (from.y > to.y) std::swap(from, to);
    const double rise = double{to.y} - from.y;
    edges[i] = {from.x, from.y, to.y, rise > 0 ? (double{to.x} - from.x) / rise : 0};
    top = std::min(top, edges[i].top);
    bottom = std::max(bottom, edges[i].bottom);
  }
  const int end = first_pixel_from(bottom, target.height);
  for (int y = first_pixel_from(top, target.height); y < end; ++y) {
    const double centre = y + 0.5;
    double low = infinity;
    double high = -infinity;
    for (const Edge& edge : edges) {
      if (centre < edge.top || centre >= edge.bottom) continue;
      const double crossing = edge.x + (centre - edge.top) * edge.slope;
      low = std::min(low, crossing);
      high = std::max(high, crossing);
    }
    const int left = first_pixel_from(low, target.width);
    const int right = first_pixel_from(high, target.width);
    if (left < right) visit(y, left, right);
  }
}

}  // namespace asset::raster
