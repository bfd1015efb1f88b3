#pragma once

// Where the corners of a sprite's texels lie. A `Sprite` is a `Frame` or a `Surface`.

#include "core/float4.hpp"
#include "core/hints.hpp"

namespace asset {

/// Clockwise from the top left of the texels, two points each.
struct Corners {
  Float4 top;
  Float4 bottom;
};

/// A box holds left, top, right and bottom.
[[nodiscard]] ASSET_FORCE_INLINE Float4 uv_box_of(const Rect& texels, Size texture) {
  return float4_of(texels.x, texels.y, texels.right(), texels.bottom()) /
         float4_of(texture.width, texture.height, texture.width, texture.height);
}

[[nodiscard]] ASSET_FORCE_INLINE Corners corners_of(Float4 box) {
  return {shuffle<0, 1, 2, 1>(box), shuffle<2, 3, 0, 3>(box)};
}

/// Stretches the sprite's picture over `box`.
template <class Sprite>
[[nodiscard]] ASSET_FORCE_INLINE Corners corners_of(const Sprite& sprite, Float4 box) {
  if (sprite.flip_x) box = shuffle<2, 1, 0, 3>(box);
  if (sprite.flip_y) box = shuffle<0, 3, 2, 1>(box);
  // Texels that are stored rotated clockwise start with the picture's bottom left corner.
  return sprite.rotated ? Corners{shuffle<0, 3, 0, 1>(box), shuffle<2, 1, 2, 3>(box)}
                        : corners_of(box);
}

/// Puts the top left of the sprite's canvas at `position`. `stored` is its size on the page.
template <class Sprite>
[[nodiscard]] ASSET_FORCE_INLINE Corners corners_at(const Sprite& sprite, Size stored,
                                                    Vec2 position) {
  const Point offset = sprite.offset;
  const Float4 first = repeated(position) + float4_of(offset.x, offset.y, offset.x, offset.y);
  const Float4 extent = float4_of(0, 0, stored.width, stored.height);
  return corners_of(sprite, first + (sprite.rotated ? shuffle<0, 1, 3, 2>(extent) : extent));
}

}  // namespace asset
