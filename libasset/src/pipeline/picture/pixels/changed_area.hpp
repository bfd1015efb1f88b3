#pragma once

#include <algorithm>
#include <asset/image/image.hpp>
#include <functional>
#include <optional>

namespace asset {

[[nodiscard]] inline Rect bounding_rect(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
  return rect_at(corner, {std::max(a.right(), b.right()) - corner.x,
                          std::max(a.bottom(), b.bottom()) - corner.y});
}

/// The bounding rectangle of the pixels where `matters(before, after)`. Requires equal sizes.
template <class Predicate>
[[nodiscard]] std::optional<Rect> area_where(const Image& before, const Image& after,
                                             Predicate matters) {
  Point least{after.width(), after.height()};
  Point most{-1, -1};
  for (int y = 0; y < after.height(); ++y) {
    for (int x = 0; x < after.width(); ++x) {
      if (!matters(before.at(x, y), after.at(x, y))) continue;
      least = {std::min(least.x, x), std::min(least.y, y)};
      most = {std::max(most.x, x), y};
    }
  }
  if (most.x < 0) return std::nullopt;
  return Rect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

/// Never empty, since every frame of an animation must hold a pixel.
[[nodiscard]] inline Rect changed_area(const Image& before, const Image& after) {
  return area_where(before, after, std::not_equal_to()).value_or(Rect{0, 0, 1, 1});
}

}  // namespace asset
