#include <algorithm>
#include <asset/game/light.hpp>
#include <cmath>

#include "core/try.hpp"

namespace asset {
namespace {

constexpr std::int32_t disc_px = 256;

Image soft_disc(float softness) {
  Image image({disc_px, disc_px});
  constexpr float radius = disc_px / 2.0F;
  for (std::int32_t y = 0; y < disc_px; ++y) {
    for (std::int32_t x = 0; x < disc_px; ++x) {
      const Vec2 from_center{static_cast<float>(x) + 0.5F - radius,
                             static_cast<float>(y) + 0.5F - radius};
      const float distance =
          std::sqrt(from_center.x * from_center.x + from_center.y * from_center.y);
      const float inside =
          std::clamp((radius - distance) / std::max(1.0F, radius * softness), 0.0F, 1.0F);
      const auto level =
          static_cast<std::uint8_t>(std::lround(255 * inside * inside * (3 - 2 * inside)));
      image.at(x, y) = {level, level, level, level};
    }
  }
  return image;
}

}  // namespace

Result<Light> Light::create(Backend& backend, float softness) {
  ASSET_TRY(Sprites disc, Sprites::create(backend, {{}, {soft_disc(softness)}}));
  return Light(std::move(disc));
}

void Light::draw(DrawContext& context, Vec2 center, Vec2 radius, Rgba color) const {
  context.push();
  context.set_layer(Layer::light);
  context.set_color(color);
  draw_shape(context, center, radius);
  context.pop();
}

void Light::draw_shape(DrawContext& context, Vec2 center, Vec2 radius, std::int64_t z) const {
  const Vec2 texel = radius * (2.0F / disc_px);
  context.push();
  context.set_sampling(Sampling::bilinear);
  context.draw_transformed({disc_.pages().front(), {0, 0, disc_px, disc_px}},
                           {{texel.x, 0}, {0, texel.y}, center - radius}, z);
  context.pop();
}

}  // namespace asset
