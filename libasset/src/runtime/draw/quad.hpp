#pragma once

// From a surface to the corners and UVs of its quad. This runs once a sprite, so it is inline.

#include <hwy/base.h>

#include <array>
#include <asset/core/result.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/transform.hpp>

#include "draw/four.hpp"

namespace asset {

/// Clockwise from the top left of the texels, two points each.
struct Corners {
  Four top;
  Four bottom;
};

/// A box is its left, top, right and bottom.
[[nodiscard]] HWY_INLINE Corners corners_of(Four box) {
  return {pick<0, 1, 2, 1>(box), pick<2, 3, 0, 3>(box)};
}

/// With the surface's picture stretched over `box`.
[[nodiscard]] HWY_INLINE Corners corners_of(const Surface& surface, Four box) {
  if (surface.flip_x) box = pick<2, 1, 0, 3>(box);
  if (surface.flip_y) box = pick<0, 3, 2, 1>(box);
  // Stored turned clockwise, the texels start with the picture's bottom left corner.
  return surface.rotated ? Corners{pick<0, 3, 0, 1>(box), pick<2, 1, 2, 3>(box)} : corners_of(box);
}

/// With the top left of the surface's canvas at `position`.
[[nodiscard]] HWY_INLINE Corners corners_at(const Surface& surface, Vec2 position) {
  const Point offset = surface.offset;
  const Four first = four_of(position, position) + four_of(offset.x, offset.y, offset.x, offset.y);
  const Four extent = four_of(0, 0, surface.texels.width, surface.texels.height);
  return corners_of(surface, first + (surface.rotated ? pick<0, 1, 3, 2>(extent) : extent));
}

/// Requires that the surface lies on its texture.
[[nodiscard]] HWY_INLINE Four uv_box_of(const Surface& surface) {
  const Rect& texels = surface.texels;
  const auto [width, height] = surface.texture.size;
  return four_of(texels.x, texels.y, texels.right(), texels.bottom()) /
         four_of(width, height, width, height);
}

/// The same four corners, each as x, y, u and v.
using Quad = std::array<Four, 4>;

[[nodiscard]] HWY_INLINE Quad quad_of(const Corners& corners, Four uv_box) {
  return {pick<0, 1, 4, 5>(corners.top, uv_box), pick<2, 3, 6, 5>(corners.top, uv_box),
          pick<0, 1, 6, 7>(corners.bottom, uv_box), pick<2, 3, 4, 7>(corners.bottom, uv_box)};
}

[[nodiscard]] HWY_INLINE bool lies_on_texture(const Surface& surface) {
  const auto [x, y, width, height] = surface.texels;
  return surface.texture.id != TextureId::none && (x | y) >= 0 &&
         std::int64_t{x} + width <= surface.texture.size.width &&
         std::int64_t{y} + height <= surface.texture.size.height;
}

/// For a surface that does not lie on its texture.
[[nodiscard]] Error fault_of_surface(Texture texture, Rect texels, FrameId frame);

/// A transform for two points at once. It rounds as `affine::map_point` does, and maps each point
/// on its own, so that quads that touch share their corners bit for bit.
struct WideTransform {
  Four x_axis;
  Four y_axis;
  Four origin;

  [[nodiscard]] static HWY_INLINE WideTransform of(const Transform& map) {
    return {four_of(map.x_axis, map.x_axis), four_of(map.y_axis, map.y_axis),
            four_of(map.origin, map.origin)};
  }
  [[nodiscard]] HWY_INLINE Four vectors(Four two) const {
    return x_axis * pick<0, 0, 2, 2>(two) + y_axis * pick<1, 1, 3, 3>(two);
  }
  [[nodiscard]] HWY_INLINE Four points(Four two) const { return vectors(two) + origin; }
  [[nodiscard]] HWY_INLINE Corners operator()(const Corners& corners) const {
    return {points(corners.top), points(corners.bottom)};
  }
};

}  // namespace asset
