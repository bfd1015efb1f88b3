#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "pipeline/maps/import/tiled_file.hpp"
#include "pipeline/maps/import/tiled_grid.hpp"
#include "pipeline/maps/import/tiled_tilesets.hpp"

namespace asset {

/// An object of a tile, in the pixels of its picture.
[[nodiscard]] MapObject read_collision_shape(XmlValue element);

/// Reads the objects of a map, through their templates.
class TiledObjects {
 public:
  TiledObjects(const TiledGrid& grid, TiledTilesets& tilesets, Job& job)
      : grid_(grid), tilesets_(tilesets), job_(job) {}

  /// The objects of an `objectgroup`, in the order in which Tiled draws them.
  [[nodiscard]] std::vector<MapObject> read_layer(XmlValue layer);

 private:
  [[nodiscard]] const MapObject& template_of(XmlValue element);
  void dress_tile_object(MapObject& object, XmlValue element);
  void move_to_world(MapObject& object) const;

  const TiledGrid& grid_;
  TiledTilesets& tilesets_;
  Job& job_;
  std::map<std::filesystem::path, MapObject> templates_;
};

}  // namespace asset
