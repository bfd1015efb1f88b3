#pragma once

#include <algorithm>
#include <asset/core/geometry.hpp>
#include <cstdint>

namespace asset {

/// The bounds of several rectangles.
struct Extent {
  std::int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;

  /// Requires a rectangle that is not empty, and has no negative coordinate.
  void add(const Rect& rect) {
    left = std::min(left, rect.x);
    top = std::min(top, rect.y);
    right = std::max(right, rect.right());
    bottom = std::max(bottom, rect.bottom());
  }
  [[nodiscard]] Rect rect() const {
    return right == 0 ? Rect{} : Rect{left, top, right - left, bottom - top};
  }
};

[[nodiscard]] constexpr Rect shifted(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

/// What a page must hold of a piece: the piece, a ring of one texel for filtering, and the rest of
/// the blocks that those touch. Both sides of a cut then store the same blocks, which decode alike.
struct RingRule {
  std::int32_t block_side = 1;

  /// Requires a piece that starts at 1 or later.
  [[nodiscard]] Rect stored(const Rect& piece) const {
    if (block_side == 1) return {piece.x - 1, piece.y - 1, piece.width + 2, piece.height + 2};
    const Point corner{down(piece.x - 1), down(piece.y - 1)};
    return rect_at(corner, {up(piece.right() + 1) - corner.x, up(piece.bottom() + 1) - corner.y});
  }
  /// The largest piece that needs nothing but `texels`. It may be empty.
  [[nodiscard]] Rect piece_within(const Rect& texels) const {
    const Point corner{up(texels.x) + 1, up(texels.y) + 1};
    return rect_at(corner,
                   {down(texels.right()) - 1 - corner.x, down(texels.bottom()) - 1 - corner.y});
  }

 private:
  [[nodiscard]] std::int32_t down(std::int32_t at) const { return at / block_side * block_side; }
  [[nodiscard]] std::int32_t up(std::int32_t at) const { return down(at + block_side - 1); }
};

}  // namespace asset
