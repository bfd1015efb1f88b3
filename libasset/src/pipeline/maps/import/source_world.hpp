#pragma once

#include <asset/core/result.hpp>
#include <functional>
#include <string>
#include <vector>

#include "pipeline/maps/import/import_map.hpp"

namespace asset {

struct MapImportOptions {
  std::optional<HeightRange> height_range{};
  std::string height_layer{};  ///< The IntGrid of an LDtk project that holds heights.
  bool all_tiles = false;      ///< Keeps the tiles that a map does not use.
  Point origin{};              ///< The cells by which baking moves each map.
};

struct SourceWorldMap {
  std::string name;
  std::string id{};
  Place place{};
  Point position{};  ///< The world's pixel at the map's `editor_origin`.
  std::int32_t depth = 0;
  /// Reads the map. Deferred, so that only one map's pictures are in memory at a time.
  std::function<Result<SourceMap>()> import{};
};

struct SourceWorld {
  std::string name{};
  Properties properties{};
  std::filesystem::path source_folder{};  ///< Set only if it has file properties.
  std::vector<SourceWorldMap> maps{};
};

}  // namespace asset
