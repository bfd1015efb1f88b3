#pragma once

#include <asset/anim/clip_player.hpp>

namespace asset {

/// The pixels that the player's current frame covers, from its anchor: what `TileMap::actor_at`
/// takes.
[[nodiscard]] inline RectF clip_bounds(const Atlas& atlas, const ClipPlayer& player) noexcept {
  const Pose pose = player.pose(atlas);
  const Rect part = atlas.frame(pose.frame).trimmed_rect();
  return pose.place(RectF{static_cast<float>(part.x), static_cast<float>(part.y),
                          static_cast<float>(part.width), static_cast<float>(part.height)});
}

}  // namespace asset
