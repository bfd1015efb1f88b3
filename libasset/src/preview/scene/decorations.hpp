#pragma once

#include <asset/game/light.hpp>

#include "preview/scene/snapshot.hpp"

namespace asset::view {

/// Draws a scene, except its ground, actors and captions. The backend must outlive it.
class SceneDecorations {
 public:
  explicit SceneDecorations(Backend& backend) : backend_(backend) {}

  /// In the picture's pixels.
  [[nodiscard]] Result<void> draw_backdrop(DrawContext& context, const Scene& scene,
                                           const RectF& picture);
  /// Shadows, ropes, lamps and effects, in the stage's pixels.
  [[nodiscard]] Result<void> draw(DrawContext& context, const SceneSnapshot& now);

 private:
  [[nodiscard]] Result<Light> disc(float softness);
  [[nodiscard]] Result<void> draw_shadows(DrawContext& context, const SceneSnapshot& now);
  [[nodiscard]] Result<void> draw_lamp(DrawContext& context, const SceneSnapshot& now,
                                       std::uint32_t number);
  [[nodiscard]] Result<void> draw_rope(DrawContext& context, const SceneSnapshot& now,
                                       const Rope& rope);

  Backend& backend_;
  std::map<long, Light> discs_;  // By hundredths of softness.
  VertexArray shape_;
  std::vector<Vec2> positions_;
  std::vector<Rgba> colors_;
};

/// In the picture's pixels.
void draw_captions(DrawContext& context, const SceneSnapshot& now, const Camera& camera,
                   float text_zoom);

}  // namespace asset::view
