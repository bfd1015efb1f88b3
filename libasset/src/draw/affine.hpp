#pragma once

// The arithmetic of `Transform`, inline for the library's own code that runs once a sprite.

#include <asset/draw/transform.hpp>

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

}  // namespace asset::affine
