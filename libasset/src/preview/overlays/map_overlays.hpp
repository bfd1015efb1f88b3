#pragma once

#include <asset/scene/map_drawer.hpp>

namespace asset::view {

struct MapOverlays {
  bool depth = false;    ///< Colours each cell by its key.
  bool heights = false;  ///< Colours each cell by its height.
  bool chunks = false;   ///< Outlines the chunks.

  [[nodiscard]] bool any() const { return depth || heights || chunks; }
};

/// Marks the ground that actors stand on, above all of the map. Draws only the tops that no cliff
/// hides. `visible` is as in `MapView`, and `pixel` is the width of a line in map pixels.
void draw_map_overlays(DrawContext& context, const TileMap& map, const MapOverlays& overlays,
                       const RectF& visible, float pixel);

}  // namespace asset::view
