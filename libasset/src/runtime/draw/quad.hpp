#pragma once

// Per-sprite checks and transforms of quads, inline for speed.

#include <asset/core/result.hpp>
#include <asset/draw/surface.hpp>
#include <asset/draw/transform.hpp>

#include "sprite/corners.hpp"

namespace asset {

/// Requires that the surface lies on its texture.
[[nodiscard]] ASSET_FORCE_INLINE Float4 uv_box_of(const Surface& surface) {
  return uv_box_of(surface.texels, surface.texture.size);
}

[[nodiscard]] ASSET_FORCE_INLINE bool lies_on_texture(const Surface& surface) {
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
  Float4 x_axis;
  Float4 y_axis;
  Float4 origin;

  [[nodiscard]] static ASSET_FORCE_INLINE WideTransform of(const Transform& map) {
    return {repeated(map.x_axis), repeated(map.y_axis), repeated(map.origin)};
  }
  [[nodiscard]] ASSET_FORCE_INLINE Float4 vectors(Float4 two) const {
    return x_axis * shuffle<0, 0, 2, 2>(two) + y_axis * shuffle<1, 1, 3, 3>(two);
  }
  [[nodiscard]] ASSET_FORCE_INLINE Float4 points(Float4 two) const { return vectors(two) + origin; }
  [[nodiscard]] ASSET_FORCE_INLINE Corners operator()(const Corners& corners) const {
    return {points(corners.top), points(corners.bottom)};
  }
};

}  // namespace asset
