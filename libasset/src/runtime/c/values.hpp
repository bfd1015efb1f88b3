#pragma once

// Converts between the plain values of C and those of C++.

#include <asset/asset.h>

#include <asset/core/color.hpp>
#include <asset/core/elapsed_time.hpp>
#include <asset/game/camera.hpp>
#include <chrono>

#include "c/errors.hpp"

namespace asset::c {

[[nodiscard]] inline Rgba color_of(std::uint32_t bits) noexcept {
  const auto byte = [bits](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}
[[nodiscard]] inline ElapsedTime time_of(double seconds) noexcept {
  return std::chrono::duration<double>(seconds > 0 ? seconds : 0);
}
[[nodiscard]] inline RectF rect_of(const asset_rect& rect) noexcept {
  return {rect.x, rect.y, rect.width, rect.height};
}
[[nodiscard]] inline Camera camera_of(const asset_camera& camera) noexcept {
  return {{camera.width, camera.height}, {camera.center.x, camera.center.y}, camera.zoom};
}

[[nodiscard]] inline std::uint32_t to_c(Rgba color) noexcept {
  return std::uint32_t{color.r} << 24 | std::uint32_t{color.g} << 16 | std::uint32_t{color.b} << 8 |
         color.a;
}
[[nodiscard]] inline asset_vec2 to_c(Vec2 point) noexcept { return {point.x, point.y}; }
[[nodiscard]] inline asset_rect to_c(const RectF& rect) noexcept {
  return {rect.x, rect.y, rect.width, rect.height};
}
[[nodiscard]] inline asset_int_rect to_c(const Rect& rect) noexcept {
  return {rect.x, rect.y, rect.width, rect.height};
}
template <class Range>
[[nodiscard]] std::int32_t size_of(const Range& range) noexcept {
  return static_cast<std::int32_t>(range.size());
}

}  // namespace asset::c

// NOLINTBEGIN(bugprone-macro-parentheses): errors quote these expressions.
#define ASSET_VALID_RECT(rect) \
  ASSET_NOT_NULL(rect);        \
  ASSET_FINITE(rect->x, rect->y, rect->width, rect->height)

#define ASSET_VALID_CAMERA(camera)                                \
  ASSET_NOT_NULL(camera);                                         \
  ASSET_FINITE(camera->center.x, camera->center.y, camera->zoom); \
  ASSET_NOT_NEGATIVE(camera->width);                              \
  ASSET_NOT_NEGATIVE(camera->height);                             \
  ASSET_REQUIRE(camera->zoom, camera->zoom > 0, "is not positive")
// NOLINTEND(bugprone-macro-parentheses)
