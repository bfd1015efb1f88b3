#pragma once

#include <asset/scene/draw_clip.hpp>

#include "draw/quad.hpp"

namespace asset {

/// A frame's quad about its anchor. Its sides are level, so two opposite corners give it.
struct ClipQuad {
  /// Requires a surface that lies on its texture.
  [[nodiscard]] static HWY_INLINE ClipQuad of(const Surface& surface, Vec2 anchor) {
    const Quad quad = quad_of(corners_at(surface, Vec2{} - anchor), uv_box_of(surface));
    return {quad[0], quad[2],
            surface.rotated ? FourIntegers{0, -1, -1, 0} : FourIntegers{-1, 0, -1, 0}};
  }

  [[nodiscard]] HWY_INLINE Quad whole() const {
    const auto [second, fourth] = exchange_lanes(along_top, first, third);
    return {first, second, third, fourth};
  }

  Four first;
  Four third;
  FourIntegers along_top;  ///< The lanes that change from the first corner to the second.
};

/// Maps a frame from its anchor to the target.
class ClipView {
 public:
  HWY_INLINE explicit ClipView(const Transform& view)
      : view_(view),
        zoom_{view.x_axis.x, view.y_axis.y, 1, 1},
        origin_{view.origin.x, view.origin.y, 0, 0},
        zooms_{zoom_, zoom_ * Four{-1, 1, 1, 1}} {}

  [[nodiscard]] HWY_INLINE bool keeps_level(const ClipPlacement& placement) const {
    return view_.x_axis.y == 0 && view_.y_axis.x == 0 && placement.rotation_degrees == 0;
  }

  /// Requires `keeps_level`. It is the general case without the products with zero.
  [[nodiscard]] HWY_INLINE ClipQuad place_level(const ClipQuad& quad,
                                                const ClipPlacement& placement,
                                                std::size_t side) const {
    const Four factors =
        zooms_[side] * pick<0, 1, 4, 5>(low_half_of(placement.scale), Four{1, 1, 1, 1});
    const Four origin = zoom_ * low_half_of(placement.position) + origin_;
    return {factors * quad.first + origin, factors * quad.third + origin, quad.along_top};
  }

  [[nodiscard]] HWY_INLINE Quad place(const ClipQuad& quad, const ClipPlacement& placement,
                                      std::size_t side) const {
    if (keeps_level(placement)) [[likely]] {
      return place_level(quad, placement, side).whole();
    }
    const auto view = WideTransform::of(view_);
    WideTransform map = view;
    if (placement.rotation_degrees != 0) {
      const auto turn = WideTransform::of(Transform::rotation(placement.rotation_degrees));
      map.x_axis = view.vectors(turn.x_axis);
      map.y_axis = view.vectors(turn.y_axis);
    }
    const float across = (1 - 2 * static_cast<float>(side)) * placement.scale.x;
    const float down = placement.scale.y;
    map = {map.x_axis * Four{across, across, across, across},
           map.y_axis * Four{down, down, down, down},
           view.points(four_of(placement.position, placement.position))};
    const auto [first, second, third, fourth] = quad.whole();
    return quad_of(map({pick<0, 1, 4, 5>(first, second), pick<0, 1, 4, 5>(third, fourth)}),
                   pick<2, 3, 6, 7>(first, third));
  }

 private:
  Transform view_;
  Four zoom_;
  Four origin_;
  // By side: a table and not a choice, since in a crowd no processor can guess it.
  Four zooms_[2];
};

}  // namespace asset
