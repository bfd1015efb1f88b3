#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// Where the pages go in one picture: in rows, with a margin around each. Doubles, since the size
/// may still exceed the limits.
struct PageArrangement {
  std::vector<Vec2> corners;
  double width = 0;
  double height = 0;
};

[[nodiscard]] PageArrangement arrange_pages(const Atlas& atlas, double zoom);

/// The pages, with an outline around each page and each frame.
[[nodiscard]] Result<Rendering> render_atlas(LoadedAtlas loaded, const Output& output, Job& job);
/// `file`, with the atlas's numbers of pages, frames and clips.
[[nodiscard]] Rendering atlas_rendering(const Atlas& atlas, Bytes file);

}  // namespace asset::view
