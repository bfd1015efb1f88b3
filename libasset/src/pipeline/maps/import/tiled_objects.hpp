#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "pipeline/maps/import/tiled_file.hpp"
#include "pipeline/maps/import/tiled_grid.hpp"
#include "pipeline/maps/import/tiled_tilesets.hpp"

namespace asset {

/// The objects of a tile's `objectgroup`, in the pixels of its picture.
[[nodiscard]] std::vector<MapObject> read_collision_shapes(XmlValue group, TiledValues& values);

/// Reads the objects of a map, through their templates.
class TiledObjects {
 public:
  TiledObjects(const TiledGrid& grid, TiledTilesets& tilesets, TiledValues& values, Job& job)
      : grid_(grid), tilesets_(tilesets), values_(values), job_(job) {}

  /// The objects of an `objectgroup`, in the order in which Tiled draws them.
  [[nodiscard]] std::vector<MapObject> read_layer(XmlValue layer);

 private:
  struct Template {
    MapObject object;
    NamedValues values;
  };

  [[nodiscard]] const Template& template_of(XmlValue element);
  [[nodiscard]] MapObject read_object(XmlValue element);
  void place_tile_object(MapObject& object, const MapTile& tile, XmlValue element) const;
  void move_to_world(MapObject& object) const;

  const TiledGrid& grid_;
  TiledTilesets& tilesets_;
  TiledValues& values_;
  Job& job_;
  std::map<std::filesystem::path, Template> templates_;
};

}  // namespace asset
