#pragma once

// The arithmetic of `Transform`, inline for the library's per-sprite code.

#include <asset/draw/transform.hpp>
#include <cmath>

namespace asset::affine {

[[nodiscard]] inline Vec2 map_vector(const Transform& map, Vec2 vector) {
  return map.x_axis * vector.x + map.y_axis * vector.y;
}

[[nodiscard]] inline Vec2 map_point(const Transform& map, Vec2 point) {
  return map_vector(map, point) + map.origin;
}

[[nodiscard]] inline Transform compose(const Transform& outer, const Transform& inner) {
  return {map_vector(outer, inner.x_axis), map_vector(outer, inner.y_axis),
          map_point(outer, inner.origin)};
}

/// The determinant: negative for a map that mirrors.
[[nodiscard]] inline double area_of(const Transform& map) {
  return double{map.x_axis.x} * map.y_axis.y - double{map.x_axis.y} * map.y_axis.x;
}

[[nodiscard]] inline double length_of(Vec2 vector) {
  return std::sqrt(double{vector.x} * vector.x + double{vector.y} * vector.y);
}

[[nodiscard]] inline bool is_finite(Vec2 point) {
  return std::isfinite(point.x) && std::isfinite(point.y);
}

[[nodiscard]] inline bool is_finite(const Transform& map) {
  return is_finite(map.x_axis) && is_finite(map.y_axis) && is_finite(map.origin);
}

}  // namespace asset::affine
