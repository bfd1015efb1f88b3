#pragma once

// The fast path that `draw_clip` and crowds share: a sprite that is not rotated, on a texture of
// its page's size. It calls no function, so that its values stay in registers.

#include <asset/scene/draw_clip.hpp>

#include "anim/playhead.hpp"
#include "draw/quad_writer.hpp"

namespace asset {

/// Faster than comparing floats, which also has to test for NaN.
template <class... Floats>
[[nodiscard]] bool all_zero(Floats... numbers) {
  return (std::bit_cast<std::uint32_t>(numbers) | ...) << 1 == 0;
}

[[nodiscard]] inline bool is_axis_aligned(const Transform& view, const ClipPlacement& placement) {
  return all_zero(view.x_axis.y, view.y_axis.x, placement.rotation_degrees);
}

/// Whether the frame has a texture, and its baked UVs hold on it.
[[nodiscard]] ASSET_FORCE_INLINE bool has_texture(const BakedFrame& frame, const Atlas& atlas,
                                                  std::span<const Texture> pages) {
  if (frame.page >= pages.size()) return false;
  const Texture& texture = pages[frame.page];
  return texture.id != TextureId::none &&
         std::memcmp(&texture.size, &atlas.pages()[frame.page].size, sizeof(Size)) == 0;
}

/// Returns the placement's scale twice, with the player's mirroring in it.
[[nodiscard]] ASSET_FORCE_INLINE Float4 scale_of(const ClipPlayer& player,
                                                 const ClipPlacement& placement) {
  // Flips the sign bit without a branch, since the side is unpredictable.
  const auto bits = std::bit_cast<std::uint64_t>(placement.scale);
  constexpr auto sign_of_x = std::bit_cast<std::uint64_t>(Vec2{-0.0F, 0.0F});
  return repeated(std::bit_cast<Vec2>(bits ^ sign_of_x * Playhead::side(player)));
}

class AxisAlignedView {
 public:
  ASSET_FORCE_INLINE explicit AxisAlignedView(const Transform& view)
      : zoom_(shuffle<0, 3, 0, 3>(float4_of(view.x_axis, view.y_axis))),
        origin_(repeated(view.origin)) {}

  [[nodiscard]] ASSET_FORCE_INLINE Corners place(const BakedFrame& frame, const ClipPlayer& player,
                                                 const ClipPlacement& placement) const {
    const Float4 factors = zoom_ * scale_of(player, placement);
    const Float4 origin = zoom_ * repeated(placement.position) + origin_;
    return {factors * frame.corners.top + origin, factors * frame.corners.bottom + origin};
  }

 private:
  Float4 zoom_;
  Float4 origin_;
};

}  // namespace asset
