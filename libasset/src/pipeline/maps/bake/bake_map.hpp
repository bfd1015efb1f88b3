#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

struct BakeOptions {
  std::int32_t chunk_tiles = 16;
  std::optional<std::int32_t> max_chunks{};  ///< None allows what the map needs.
  std::int32_t first_layer = 0;
  Point origin{};
  std::optional<HeightRange> height_range{};
  std::string actor_layer{};
  bool binary = false;
  bool all_tiles = false;
  std::filesystem::path shared_atlas{};
  PackSettings packing{.extrude = 1};
  bool pages_may_grow = true;  ///< Beyond `packing.max_size`, for a picture that needs it.
};

struct BakeReport {
  std::filesystem::path depth;
  std::filesystem::path map;    ///< Empty for heights alone.
  std::filesystem::path atlas;  ///< Empty without art.
  Rect grid;
  std::size_t tables = 0;
  std::int32_t chunks = 0;  ///< Of each table.
  std::size_t layers = 0;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::string actor_layer;
  std::size_t changed_files = 0;
};

/// Writes the files of `DIR/NAME`, all or none.
[[nodiscard]] Result<BakeReport> bake_map(const std::filesystem::path& source,
                                          const std::filesystem::path& output,
                                          const BakeOptions& options, Job& job);

}  // namespace asset
