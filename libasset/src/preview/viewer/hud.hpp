#pragma once

#include <asset/game/sprites.hpp>

#include "preview/scene/stage.hpp"

namespace asset::view {

/// The text over the window's picture. An empty string is not drawn.
struct Hud {
  std::string faults;
  std::string help;
};

/// Also draws a backdrop behind transparent pixels.
void draw_hud(DrawContext& context, const Sprites& font, const Hud& hud, const RectF& window);

}  // namespace asset::view
