#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/game/sprites.hpp>

namespace asset {

/// A round light that can be drawn any number of times, at any size and in any colour. Copies share
/// its texture, as those of `Sprites` do.
class Light {
 public:
  /// `softness` is the share of the radius over which it fades, from 0 to 1.
  [[nodiscard]] static Result<Light> create(Backend& backend, float softness = 1);

  /// Draws on the light layer, which shows once `DrawContext::set_lighting` is on. `radius` is
  /// horizontal and vertical; `color` has straight alpha.
  void draw(DrawContext& context, Vec2 center, Vec2 radius,
            Rgba color = {255, 255, 255, 255}) const;
  /// Draws its shape on the current layer in the current colour, as a glow or a shadow.
  void draw_shape(DrawContext& context, Vec2 center, Vec2 radius, std::int64_t z = 0) const;

 private:
  explicit Light(Sprites disc) noexcept : disc_(std::move(disc)) {}

  Sprites disc_;
};

}  // namespace asset
