#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/maps/bake/bake_options.hpp"
#include "pipeline/sprites/pack/cut/cut_savings.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset {

struct BakedMapReport {
  std::string name;  ///< In its world.
  std::filesystem::path depth;
  std::filesystem::path map;  ///< Empty for heights alone.
  Rect grid;
  std::size_t tables = 0;
  std::int32_t chunks = 0;  ///< Of each table.
  std::size_t layers = 0;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::string actor_layer;
};

struct BakeReport {
  std::vector<BakedMapReport> maps;  ///< One, unless there is a `world`.
  std::filesystem::path world;       ///< The index.
  std::size_t worlds = 0;
  std::filesystem::path atlas;      ///< Empty without art.
  std::vector<FormatCost> costs{};  ///< Of the atlas, if it was packed.
  std::optional<CutSavings> cuts{};
  std::size_t changed_files = 0;
};

/// Writes the files of `DIR/NAME`, all or none. Given `memory`, it puts them there instead, and
/// compresses the pages less.
[[nodiscard]] Result<BakeReport> bake_map(const std::filesystem::path& source,
                                          const std::filesystem::path& output,
                                          const BakeOptions& options, Job& job,
                                          FilesInMemory* memory = nullptr);

}  // namespace asset
