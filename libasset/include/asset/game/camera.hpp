#pragma once

#include <asset/draw/transform.hpp>

namespace asset {

/// Chooses which of a level's pixels the screen shows.
struct Camera {
  Size size;      ///< Of the screen, in its own pixels.
  Vec2 center{};  ///< The level's pixel in the middle of the screen.
  float zoom = 1;

  /// From the level to the screen. It translates by whole pixels, so that art stays sharp.
  [[nodiscard]] Transform transform() const noexcept;
  /// The level's pixels that are on the screen.
  [[nodiscard]] RectF visible() const noexcept;
  /// The level's pixel at a point of the screen, such as the mouse pointer.
  [[nodiscard]] Vec2 to_level(Vec2 screen_pixel) const noexcept;
  [[nodiscard]] RectF screen() const noexcept {
    return {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
  }
};

}  // namespace asset
