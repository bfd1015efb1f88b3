#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

struct BakeOptions {
  std::int32_t chunk_tiles = 16;
  std::optional<std::int32_t> max_chunks{};  ///< None allows what the map needs.
  std::int32_t first_layer = 0;
  Point origin{};
  std::optional<HeightRange> height_range{};
  std::string height_layer{};
  std::string level{};  ///< Bakes only this map of a world.
  std::string actor_layer{};
  bool binary = false;
  bool all_tiles = false;
  std::filesystem::path shared_atlas{};
  PackSettings packing{.extrude = 1};
  bool pages_may_grow = true;  ///< Beyond `packing.max_size`, for a picture that needs it.
};

}  // namespace asset
