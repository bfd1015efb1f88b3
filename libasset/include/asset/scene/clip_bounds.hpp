#pragma once

#include <asset/anim/clip_player.hpp>

namespace asset {

/// Returns the bounds of the player's current frame relative to its anchor, as `TileMap::actor_at`
/// takes them.
[[nodiscard]] inline RectF clip_bounds(const Atlas& atlas, const ClipPlayer& player) noexcept {
  const Pose pose = player.pose(atlas);
  const Rect part = atlas.frame(pose.frame).trimmed_rect();
  return pose.place(RectF{static_cast<float>(part.x), static_cast<float>(part.y),
                          static_cast<float>(part.width), static_cast<float>(part.height)});
}

}  // namespace asset
