#pragma once

#include <asset/core/geometry.hpp>

namespace asset {

/// A 2D affine map: (x, y) maps to `origin + x * x_axis + y * y_axis`. The arithmetic is compiled
/// into the library, so a game's compiler flags cannot change a picture.
struct Transform {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 origin{0, 0};

  /// Clockwise on the screen. Exact for quarter turns, and the same bits on every machine.
  [[nodiscard]] static Transform rotation(float degrees) noexcept;
  [[nodiscard]] Vec2 apply(Vec2 point) const noexcept;

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Applies `inner` first.
[[nodiscard]] Transform operator*(const Transform& outer, const Transform& inner) noexcept;

}  // namespace asset
