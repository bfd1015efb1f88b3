#pragma once

#include <cstdint>

namespace asset {

/// Whole pixels. x runs to the right and y downward, everywhere in the library.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend constexpr bool operator==(Point, Point) = default;
};

struct Size {
  std::int32_t width = 0;
  std::int32_t height = 0;
  [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
  friend constexpr bool operator==(Size, Size) = default;
};

/// Covers [x, x + width) by [y, y + height).
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  [[nodiscard]] constexpr std::int32_t right() const { return x + width; }
  [[nodiscard]] constexpr std::int32_t bottom() const { return y + height; }
  [[nodiscard]] constexpr Point origin() const { return {x, y}; }
  [[nodiscard]] constexpr Size size() const { return {width, height}; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

[[nodiscard]] constexpr Rect rect_at(Point origin, Size size) {
  return {origin.x, origin.y, size.width, size.height};
}

[[nodiscard]] constexpr bool contains(const Rect& outer, const Rect& inner) {
  return inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() &&
         inner.bottom() <= outer.bottom();
}

/// Returns an empty rectangle when they do not overlap.
[[nodiscard]] constexpr Rect intersection(const Rect& a, const Rect& b) {
  // Without std::min and std::max, since `<algorithm>` is slow to compile.
  const std::int32_t x = a.x > b.x ? a.x : b.x;
  const std::int32_t y = a.y > b.y ? a.y : b.y;
  const std::int32_t right = a.right() < b.right() ? a.right() : b.right();
  const std::int32_t bottom = a.bottom() < b.bottom() ? a.bottom() : b.bottom();
  return {x, y, right > x ? right - x : 0, bottom > y ? bottom - y : 0};
}

/// Widths of the four margins of a rectangle.
struct Insets {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
  friend constexpr bool operator==(const Insets&, const Insets&) = default;
};

struct Vec2 {
  float x = 0;
  float y = 0;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

struct RectF {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  friend constexpr bool operator==(const RectF&, const RectF&) = default;
};

/// Texture coordinates; v = 0 is the top row.
struct UvRect {
  float u0 = 0;
  float v0 = 0;
  float u1 = 0;
  float v1 = 0;
  friend constexpr bool operator==(const UvRect&, const UvRect&) = default;
};

}  // namespace asset
