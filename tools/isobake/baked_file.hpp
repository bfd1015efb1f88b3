#pragma once

#include <asset/iso/tile_map.hpp>
#include <asset/world/world.hpp>
#include <optional>
#include <vector>

#include "cli/tool.hpp"

namespace asset::isobake {

/// A depth file, a map with its depth file, or the index of worlds.
struct BakedFile {
  std::optional<TileMap> map;
  std::vector<DepthTable> own_tables;
  std::vector<World> worlds;

  /// Sorted by layer.
  [[nodiscard]] std::vector<const DepthTable*> tables() const;
};

/// Loads the operand `FILE`. Its content decides its kind.
[[nodiscard]] Result<BakedFile> load_baked_file(const cli::Arguments& arguments, Job& job);

[[nodiscard]] cli::Operand baked_file_operand();
[[nodiscard]] cli::Flag no_verify_flag();

}  // namespace asset::isobake
