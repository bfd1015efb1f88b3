#pragma once

#include <asset/game/sprites.hpp>

#include "preview/scene/stage.hpp"

namespace asset::view {

/// The text over a window's picture. What is empty is left out.
struct Hud {
  std::string faults;
  std::string help;
};

/// Also fills in what the stage has left transparent.
void draw_hud(DrawContext& context, const Sprites& font, const Hud& hud, const RectF& window);

}  // namespace asset::view
