#include "preview/scene/decorations.hpp"
#include <algorithm>

#include "core/try.hpp"

namespace asset::view {
namespace {

// On the highlight layer. What is drawn behind the picture comes first, and nearest first.
enum HighlightDepth : std::int64_t { sky_z = -1, fire_z = 0, glow_z = 1, lens_z = INT64_MAX };

constexpr float drift_rate = 0.75F;

// A circle, squeezed to the effect's two radii. It slows down and weakens as it grows.
void draw_shockwave(DrawContext& context, const SceneEffect& effect, float progress) {
  const float radius = std::max(effect.size.x, effect.size.y);
  if (radius == 0) return;
  context.push();
  context.scale(effect.size * (1 / radius));
  context.draw_effect(Shockwave{.radius = radius * progress * (2 - progress),
                                .width = effect.width_px,
                                .strength = effect.strength * (1 - progress * progress)},
                      lens_z);
  context.pop();
}

void draw_scene_effect(DrawContext& context, const SceneSnapshot& now, const SceneEffect& effect,
                       std::uint32_t seed) {
  const Vec2 size = effect.size;
  context.set_color(faded(effect.color, now.strength(effect.timing)));
  if (effect.kind == EffectKind::glass) {
    context.draw_effect(
        Glass{{-size.x / 2, -size.y / 2, size.x, size.y}, effect.width_px, effect.strength},
        lens_z);
  } else if (effect.kind == EffectKind::fire) {
    context.draw_effect(
        Fire{{-size.x / 2, -size.y, size.x, size.y}, now.time_us, effect.strength, seed}, fire_z);
  } else {
    for (const std::int64_t start_us : now.starts_us(effect.timing)) {
      const float strength = now.strength(effect.timing, start_us);
      if (strength == 0) continue;
      context.set_color(faded(effect.color, strength));
      draw_shockwave(context, effect,
                     static_cast<float>(now.time_us - start_us) /
                         static_cast<float>(effect.timing.duration_us));
    }
  }
}

void draw_scene_effects(DrawContext& context, const SceneSnapshot& now) {
  std::uint32_t seed = 0;
  for (const SceneEffect& effect : now.scene.effects) {
    for (const Spot& spot : effect.spots) {
      context.push();
      context.set_layer(Layer::highlight);
      context.translate(now.pixel_of(spot));
      draw_scene_effect(context, now, effect, seed++);
      context.pop();
    }
  }
}

}  // namespace

Result<Light> SceneDecorations::disc(float softness) {
  const long hundredths = std::lround(softness * 100);
  if (const auto found = discs_.find(hundredths); found != discs_.end()) return found->second;
  ASSET_TRY(const Light light, Light::create(backend_, static_cast<float>(hundredths) / 100));
  return discs_.emplace(hundredths, light).first->second;
}

Result<void> SceneDecorations::draw_backdrop(DrawContext& context, const Scene& scene,
                                             const RectF& picture) {
  if (scene.sky.empty()) {
    const Rgba color = scene.background.value_or(scene.ground->background());
    context.push();
    context.set_color(color);
    if (color.a != 0) context.fill_rect(picture, INT64_MIN);
    context.pop();
    return {};
  }
  positions_.clear();
  colors_.clear();
  const std::size_t bands = std::max<std::size_t>(1, scene.sky.size() - 1);
  for (std::size_t edge = 0; edge <= bands; ++edge) {
    const float y = picture.height * static_cast<float>(edge) / static_cast<float>(bands);
    positions_.insert(positions_.end(), {{0, y}, {picture.width, y}});
    colors_.insert(colors_.end(), 2, scene.sky[std::min(edge, scene.sky.size() - 1)]);
  }
  ASSET_CHECK(shape_.assign(
      {.primitive = Primitive::triangle_strip, .positions = positions_, .colors = colors_}));
  context.push();
  context.set_layer(Layer::highlight);
  context.set_blend(blend_behind);
  context.draw_vertices(shape_, sky_z);
  context.pop();
  return {};
}

Result<void> SceneDecorations::draw_shadows(DrawContext& context, const SceneSnapshot& now) {
  for (std::size_t i = 0; i < now.placements.size(); ++i) {
    const float radius = now.scene.actors[i].shadow_px;
    if (radius == 0) continue;
    const ActorPlacement& placed = now.placements[i];
    ASSET_TRY(const Light light, disc(0.4F));
    context.push();
    context.set_color({0, 0, 0, 96});
    light.draw_shape(context, {placed.transform.origin.x, placed.actor.feet.y},
                     {radius, radius * 0.4F}, placed.actor.z - 1);
    context.pop();
  }
  return {};
}

Result<void> SceneDecorations::draw_lamp(DrawContext& context, const SceneSnapshot& now,
                                         std::uint32_t number) {
  const Lamp& lamp = now.scene.lamps[number];
  const float strength = now.strength(lamp.timing);
  if (strength == 0) return {};
  ASSET_TRY(const Light light, disc(lamp.softness));
  context.push();
  context.set_layer(lamp.layer);
  if (lamp.behind) context.set_blend(blend_behind);
  for (std::uint32_t i = 0; i < lamp.spots.size(); ++i) {
    const auto noise = [&](std::uint32_t what, float rate) {
      return now.noise(lamp.spots[i].seed + what, rate);
    };
    const Vec2 drift{2 * noise(0, drift_rate) - 1, 2 * noise(1, drift_rate) - 1};
    const float dimming = lamp.flicker * noise(2, lamp.flicker_rate);
    context.set_color(faded(lamp.colors[i % lamp.colors.size()], strength * (1 - dimming)));
    light.draw_shape(context, now.pixel_of(lamp.spots[i]) + drift * lamp.drift_px, lamp.radius,
                     lamp.behind ? sky_z - 1 - std::int64_t{number} : std::int64_t{glow_z});
  }
  context.pop();
  return {};
}

// A strip whose slanted bands of light and dark look twisted.
Result<void> SceneDecorations::draw_rope(DrawContext& context, const SceneSnapshot& now,
                                         const Rope& rope) {
  const auto length_of = [](Vec2 way) { return std::sqrt(way.x * way.x + way.y * way.y); };
  const float length =
      length_of(now.pixel_of(rope.to) - now.pixel_of(rope.from)) + std::abs(rope.sag_px);
  const int pieces =
      static_cast<int>(std::clamp(length / std::max(1.0F, rope.width_px), 2.0F, 4096.0F));
  const float step = 1 / static_cast<float>(pieces);
  constexpr Rgba shades[] = {{255, 255, 255, 255}, {150, 140, 135, 255}};
  positions_.clear();
  colors_.clear();
  for (int i = 0; i <= pieces; ++i) {
    const float share = static_cast<float>(i) * step;
    const Vec2 point = now.point_on(rope, share);
    const Vec2 way = now.point_on(rope, share + step) - now.point_on(rope, share - step);
    const Vec2 aside = Vec2{-way.y, way.x} * (rope.width_px / 2 / std::max(1e-6F, length_of(way)));
    positions_.insert(positions_.end(), {point - aside, point + aside});
    colors_.insert(colors_.end(), {shades[i % 3 == 0], shades[i % 3 == 1]});
  }
  ASSET_CHECK(shape_.assign(
      {.primitive = Primitive::triangle_strip, .positions = positions_, .colors = colors_}));
  const std::optional<std::size_t> holder = rope.to.actor ? rope.to.actor : rope.from.actor;
  context.push();
  context.set_color(rope.color);
  context.draw_vertices(shape_, holder ? now.placements[*holder].actor.z - 1 : INT64_MAX);
  context.pop();
  return {};
}

Result<void> SceneDecorations::draw(DrawContext& context, const SceneSnapshot& now) {
  ASSET_CHECK(draw_shadows(context, now));
  for (const Rope& rope : now.scene.ropes) ASSET_CHECK(draw_rope(context, now, rope));
  for (std::uint32_t i = 0; i < now.scene.lamps.size(); ++i)
    ASSET_CHECK(draw_lamp(context, now, i));
  draw_scene_effects(context, now);
  return {};
}

}  // namespace asset::view
