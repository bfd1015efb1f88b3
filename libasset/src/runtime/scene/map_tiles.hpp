#pragma once

#include <asset/scene/map_drawer.hpp>

#include "iso/map_data.hpp"
#include "scene/cells_before_actors.hpp"
#include "scene/map_art.hpp"

namespace asset {

/// The inputs for drawing one layer in one frame.
struct LayerPass {
  const MapData& map;
  const MapArt& art;
  const CellsBeforeActors& cells_before_actors;
  std::size_t index;
  RectF visible;  ///< Without the layer's parallax.
  std::int64_t time_us;
  bool alone;  ///< No other layer's tiles or objects are sorted with it.

  [[nodiscard]] const MapLayer& layer() const noexcept { return map.layers[index]; }
  [[nodiscard]] const DepthTable* ground() const noexcept { return map.contents[index].ground; }
};

/// Returns bounds that contain any tile, relative to the top left of its cell's bounding box.
[[nodiscard]] RectF reach_of_tiles(const MapData& map);

/// `actors` have their z already.
void draw_tile_layer(DrawContext& context, const LayerPass& pass, const RectF& reach,
                     const DepthSorter& sorter, std::span<const Actor> actors);
[[nodiscard]] RectF bounds_of_tile_layer(const LayerPass& pass);

void draw_image_layer(DrawContext& context, const LayerPass& pass);

}  // namespace asset
