#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/image/image.hpp>
#include <asset/iso/map_parts.hpp>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/maps/import/cell_layout.hpp"

namespace asset {

/// A decoded image, and the file that it came from.
struct SourcePicture {
  Image pixels;
  std::string file;
  bool had_visible_pixel = false;  ///< Before its colour key. False without a key.
};

struct SourceFrame {
  std::string name;  ///< Frames with the same name are the same picture.
  std::shared_ptr<const SourcePicture> picture;
  Rect rect;
  std::int64_t duration_us = 0;
};

struct SourceTile {
  MapTile tile;  ///< `visible` and `base` are found when it is baked.
  std::vector<SourceFrame> frames;
  std::int32_t height = 0;
  bool used = false;
};

struct SourceLayer {
  MapLayer layer;  ///< Its depth layer is chosen when it is baked.
  Place place{};
  std::optional<std::int32_t> stated_depth_layer{};
  std::int32_t height = 0;
  std::vector<std::uint32_t> cells{};  ///< As `pack_tile` gives them, for each cell of the grid.
  bool is_for_entities =
      false;  ///< The editor has a kind of layer for what moves, and this is one.
};

/// The result of every map importer. A staggered map is in diamond coordinates already.
struct SourceMap {
  MapInfo info;
  Rect grid;
  /// The base height of all layers, for each cell of the grid; empty for level ground.
  std::vector<std::int16_t> heights;
  bool heights_alone = false;
  std::map<std::uint32_t, SourceTile> tiles;
  std::vector<SourceLayer> layers;
  std::string actor_layer;  ///< Where the format has one.
  CellLayout layout{};      ///< Of `heights` and of each layer's `cells`.
  /// The folder that file properties are relative to. Set only if there are any.
  std::optional<std::filesystem::path> source_folder{};

  // In the map's pixels. They place it in a world.
  Vec2 editor_origin{};   ///< The editor's pixel (0, 0).
  RectF editor_bounds{};  ///< The page, without the offsets of layers.
};

}  // namespace asset
