#pragma once

#include <asset/draw/effect.hpp>
#include <asset/draw/transform.hpp>
#include <asset/image/image.hpp>
#include <optional>

namespace asset {

/// What a backend needs to run `shade` of effects.glsl over a target.
struct EffectPlan {
  Rect pixels;          ///< Those that may change; within the target, and not empty.
  Rect reach;           ///< Those that may be read, likewise.
  Transform to_local;   ///< From the top left of `pixels` to the effect's own coordinates.
  Transform to_pixels;  ///< For a displacement, scaled by the colour's alpha. Its origin is zero.
  Rgba color{};         ///< Multiplies the paint.

  // The arguments of `shade`.
  int kind = 0;
  Vec2 size;
  float strength = 0;
  float phase = 0;
  float variety = 0;
  Rgba tone{};
};

[[nodiscard]] bool is_finite(const Effect& effect);

/// Returns nothing if the effect is invisible. `map` transforms to the pixels of the target.
[[nodiscard]] std::optional<EffectPlan> plan_effect(const Effect& effect, const Transform& map,
                                                    Rgba color, Size target);

}  // namespace asset
