#pragma once

#include <array>

#include "raster/triangles.hpp"

namespace asset::raster {

struct Interval {
  double from;
  double to;
};

/// Blends a sprite that is neither turned nor scaled, mirrored or not, straight from its texture.
/// Returns false, having done nothing, for any other. `corners` are finite, and go clockwise around
/// the texels `u` by `v`.
[[nodiscard]] bool draw_upright(const Brush& brush, const std::array<Vec2, 4>& corners, Interval u,
                                Interval v, Rgba tint);

}  // namespace asset::raster
