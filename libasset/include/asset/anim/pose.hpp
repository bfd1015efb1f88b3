#pragma once

#include <asset/core/geometry.hpp>
#include <asset/sprite/frame.hpp>

namespace asset {

/// What a clip shows at one moment.
struct Pose {
  FrameId frame{};
  Vec2 anchor;            ///< On the frame's canvas, before any mirroring.
  bool mirrored = false;  ///< Left and right change places about the anchor.

  /// Where a point of the canvas, such as a hand, lies relative to the sprite's position.
  [[nodiscard]] constexpr Vec2 place(Vec2 point) const noexcept {
    return {mirrored ? anchor.x - point.x : point.x - anchor.x, point.y - anchor.y};
  }
  /// The same for a box, such as a hit box. Its width stays positive.
  [[nodiscard]] constexpr RectF place(const RectF& box) const noexcept {
    const Vec2 corner = place(Vec2{mirrored ? box.x + box.width : box.x, box.y});
    return {corner.x, corner.y, box.width, box.height};
  }

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace asset
