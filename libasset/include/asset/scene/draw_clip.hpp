#pragma once

#include <asset/anim/clip_player.hpp>
#include <asset/draw/draw_context.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// Where a sprite goes. It is mirrored for its facing, then scaled, then rotated, all about its
/// anchor.
struct ClipPlacement {
  Vec2 position{};  ///< Of the anchor.
  std::int64_t z = 0;
  float rotation_degrees = 0;  ///< Clockwise on the screen, whichever way the sprite faces.
  Vec2 scale{1, 1};
};

/// Draws the player's current frame. `pages` are the textures of the atlas's pages.
void draw_clip(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
               const ClipPlayer& player, const ClipPlacement& placement);

}  // namespace asset
