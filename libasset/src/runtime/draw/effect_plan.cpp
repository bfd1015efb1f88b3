#include "draw/effect_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/affine.hpp"

namespace asset {
namespace {

/// An effect in the terms of effects.glsl, with the box outside which it does nothing.
struct EffectShape {
  Vec2 origin;
  Vec2 size;
  float strength = 0;
  float phase = 0;
  float variety = 0;
  Rgba tone{};
  Vec2 low;
  Vec2 high;
};

EffectShape shape_of(const Shockwave& wave) {
  const float outer = wave.radius + wave.width / 2;
  return {.origin = wave.center,
          .size = {outer, wave.width},
          .strength = wave.strength,
          .low = {-outer, -outer},
          .high = {outer, outer}};
}

EffectShape shape_of(const Glass& glass) {
  const Vec2 size{glass.rect.width, glass.rect.height};
  return {.origin = {glass.rect.x, glass.rect.y},
          .size = size,
          .strength = glass.strength,
          .variety = glass.bevel,
          .high = size};
}

EffectShape shape_of(const Fire& fire) {
  const RectF& rect = fire.rect;
  const std::int64_t within_us =
      (fire.time_us % Fire::period_us + Fire::period_us) % Fire::period_us;
  const float aside = rect.width / 2 + rect.height / 4;
  return {.origin = {rect.x + rect.width / 2, rect.y + rect.height},
          .size = {rect.width, rect.height},
          .strength = fire.haze,
          .phase = static_cast<float>(within_us) / Fire::period_us,
          .variety = static_cast<float>(fire.seed % 4093),
          .tone = fire.color,
          .low = {-aside, -1.75F * rect.height},
          .high = {aside, 0}};
}

EffectShape shape_of_any(const Effect& effect) {
  return std::visit([](const auto& each) { return shape_of(each); }, effect);
}

// The pixels of the target within `margin` of the box around `corners`.
Rect pixels_around(const std::array<Vec2, 4>& corners, double margin, Size target) {
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
  const auto clamped = [](double edge, std::int32_t side) {
    return static_cast<std::int32_t>(std::clamp(edge, 0.0, static_cast<double>(side)));
  };
  const Point first{clamped(left - margin, target.width), clamped(top - margin, target.height)};
  return {first.x, first.y, clamped(std::ceil(right + margin), target.width) - first.x,
          clamped(std::ceil(bottom + margin), target.height) - first.y};
}

// The inverse of `map`, for points relative to `corner`. Not finite if `map` is singular.
Transform inverse_from(const Transform& map, Point corner) {
  const double per_area = 1 / affine::area_of(map);
  const auto back = [&](double x, double y) {
    return Vec2{static_cast<float>((x * map.y_axis.y - y * map.y_axis.x) * per_area),
                static_cast<float>((y * map.x_axis.x - x * map.x_axis.y) * per_area)};
  };
  return {back(1, 0), back(0, 1),
          back(corner.x - double{map.origin.x}, corner.y - double{map.origin.y})};
}

}  // namespace

bool is_finite(const Effect& effect) {
  const EffectShape shape = shape_of_any(effect);
  return affine::is_finite(shape.origin) && affine::is_finite(shape.size) &&
         affine::is_finite(Vec2{shape.strength, shape.variety});
}

std::optional<EffectPlan> plan_effect(const Effect& effect, const Transform& map, Rgba color,
                                      Size target) {
  const EffectShape shape = shape_of_any(effect);
  if (!is_finite(effect) || shape.size.x <= 0 || shape.size.y <= 0 || color == Rgba{}) return {};
  const Transform placed = affine::compose(map, {.origin = shape.origin});
  std::array corners{shape.low, Vec2{shape.high.x, shape.low.y}, shape.high,
                     Vec2{shape.low.x, shape.high.y}};
  for (Vec2& corner : corners) {
    corner = affine::map_point(placed, corner);
    if (!affine::is_finite(corner)) return {};
  }
  const Rect pixels = pixels_around(corners, 0, target);
  if (pixels.empty() || affine::area_of(placed) == 0) return {};

  // No shift exceeds the strength along either axis, and filtering reads one pixel further.
  const double stretch = affine::length_of(map.x_axis) + affine::length_of(map.y_axis);
  const float fade = static_cast<float>(color.a) / 255;
  return EffectPlan{.pixels = pixels,
                    .reach = pixels_around(corners, std::abs(shape.strength) * stretch + 2, target),
                    .to_local = inverse_from(placed, pixels.origin()),
                    .to_pixels = {map.x_axis * fade, map.y_axis * fade},
                    .color = color,
                    .kind = static_cast<int>(effect.index()),
                    .size = shape.size,
                    .strength = shape.strength,
                    .phase = shape.phase,
                    .variety = shape.variety,
                    .tone = shape.tone};
}

}  // namespace asset
