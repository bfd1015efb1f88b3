#pragma once

#include <asset/core/geometry.hpp>
#include <asset/image/image.hpp>
#include <cstdint>
#include <variant>

// An effect distorts what was drawn before it, and paints over it. Lengths are in the units of the
// drawing context, so they follow its transform.
namespace asset {

/// A ring that distorts the picture like a ripple. Let the radius grow and the strength fade.
struct Shockwave {
  Vec2 center{};
  float radius = 0;  ///< To the middle of the ring.
  float width = 48;  ///< Of the ring.
  /// Max displacement of a pixel. Above a seventh of the width, the picture folds over.
  float strength = 5;
};

/// An uneven pane with a bevelled rim and a sheen.
struct Glass {
  RectF rect{};
  float bevel = 8;     ///< The width of the rim. The pane's waves are three times as long.
  float strength = 6;  ///< Max displacement of a pixel.
};

/// Flames that stand on the bottom of `rect`, and shimmering air around and above them.
struct Fire {
  static constexpr std::int64_t period_us = 4'000'000;

  RectF rect{};
  std::int64_t time_us = 0;       ///< The flames repeat after `period_us`.
  float haze = 3;                 ///< Max displacement of a pixel.
  std::uint32_t seed = 0;         ///< Fires with different seeds burn differently.
  Rgba color{255, 115, 25, 255};  ///< Of the cooler flames; the hottest are nearly white.
};

using Effect = std::variant<Shockwave, Glass, Fire>;

}  // namespace asset
