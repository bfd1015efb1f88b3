#include "raster/effects.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "draw/affine.hpp"

namespace asset::raster {
namespace {

// As much of GLSL as the effects use.
namespace glsl {

using uint = std::uint32_t;
using std::abs;

struct vec2 {
  float x = 0, y = 0;
  vec2() = default;
  vec2(float across, float down) : x(across), y(down) {}
  vec2 operator+(vec2 other) const { return {x + other.x, y + other.y}; }
  vec2 operator*(float factor) const { return {x * factor, y * factor}; }
};

struct vec4 {
  float r = 0, g = 0, b = 0, a = 0;
  vec4() = default;
  vec4(float red, float green, float blue, float alpha) : r(red), g(green), b(blue), a(alpha) {}
  vec4 operator+(vec4 other) const { return {r + other.r, g + other.g, b + other.b, a + other.a}; }
  vec4 operator*(vec4 other) const { return {r * other.r, g * other.g, b * other.b, a * other.a}; }
  vec4 operator*(float factor) const { return {r * factor, g * factor, b * factor, a * factor}; }
};

// These two return their first argument for a NaN, so a clamped value is never NaN.
float min(float bound, float value) { return value < bound ? value : bound; }
float max(float bound, float value) { return value > bound ? value : bound; }
float sqrt(float value) { return std::sqrt(value); }
float floor(float value) { return std::floor(value); }
template <class Value>
Value mix(Value from, Value to, float share) {
  return from * (1 - share) + to * share;
}

#include "draw/effects.glsl"

}  // namespace glsl

glsl::vec4 as_levels(Rgba pixel) {
  return {static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b),
          static_cast<float>(pixel.a)};
}

float clamp_to(float high, float value) { return glsl::min(high, glsl::max(0, value)); }

Rgba as_pixel(glsl::vec4 levels) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(clamp_to(255, value + 0.5F));
  };
  return {level(levels.r), level(levels.g), level(levels.b), level(levels.a)};
}

// Bilinear. Whole coordinates are the centres of pixels.
glsl::vec4 read_between(std::span<const Rgba> pixels, Size size, Vec2 at) {
  const float x = clamp_to(static_cast<float>(size.width - 1), at.x);
  const float y = clamp_to(static_cast<float>(size.height - 1), at.y);
  const int left = std::min(static_cast<int>(x), size.width - 1);
  const int top = std::min(static_cast<int>(y), size.height - 1);
  const auto along = [&](int row) {
    const Rgba* line = &pixels[static_cast<std::size_t>(row) * size.width];
    return glsl::mix(as_levels(line[left]), as_levels(line[std::min(left + 1, size.width - 1)]),
                     x - static_cast<float>(left));
  };
  return glsl::mix(along(top), along(std::min(top + 1, size.height - 1)),
                   y - static_cast<float>(top));
}

}  // namespace

void draw_effect(Image& target, const EffectPlan& plan, std::vector<Rgba>& scratch) {
  // Room for the whole target, so that an effect that grows allocates only once.
  if (scratch.size() < target.pixels().size()) scratch.resize(target.pixels().size());
  const Rect reach = plan.reach;
  for (int y = 0; y < reach.height; ++y) {
    std::copy_n(&target.at(reach.x, reach.y + y), reach.width,
                &scratch[static_cast<std::size_t>(y) * reach.width]);
  }

  const glsl::vec4 color = as_levels(plan.color);
  const glsl::vec4 tone = as_levels(plan.tone) * (1.0F / 255);
  const Vec2 within_reach{static_cast<float>(plan.pixels.x - reach.x),
                          static_cast<float>(plan.pixels.y - reach.y)};
  for (int y = 0; y < plan.pixels.height; ++y) {
    Rgba* row = &target.at(plan.pixels.x, plan.pixels.y + y);
    for (int x = 0; x < plan.pixels.width; ++x) {
      const Vec2 pixel{static_cast<float>(x), static_cast<float>(y)};
      const Vec2 at = affine::map_point(plan.to_local, pixel + Vec2{0.5F, 0.5F});
      const auto [shift, paint] = glsl::shade(plan.kind, {at.x, at.y}, {plan.size.x, plan.size.y},
                                              plan.strength, plan.phase, plan.variety, tone);
      if (shift.x == 0 && shift.y == 0 && paint.a == 0) continue;
      const Vec2 source =
          within_reach + pixel + affine::map_vector(plan.to_pixels, {shift.x, shift.y});
      const glsl::vec4 over = paint * color;
      row[x] = as_pixel(over + read_between(scratch, reach.size(), source) * (1 - over.a / 255));
    }
  }
}

}  // namespace asset::raster
