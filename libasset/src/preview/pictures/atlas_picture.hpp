#pragma once

#include <asset/sprite/atlas.hpp>
#include <vector>

#include "preview/pictures/painter.hpp"

namespace asset::view {

/// Where the pages go in one picture: in rows, with a margin around each. Doubles, since the size
/// is yet to be held against the limits.
struct PageArrangement {
  std::vector<Vec2> corners;
  double width = 0;
  double height = 0;
};

[[nodiscard]] PageArrangement arrange_pages(const Atlas& atlas, double zoom);

/// Draws the pages, with an outline around each and around each frame.
void draw_pages(const Atlas& atlas, const PageArrangement& arrangement, Painter& painter);

}  // namespace asset::view
