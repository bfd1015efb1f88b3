#pragma once

#include <asset/iso/depth_table.hpp>
#include <asset/world/world.hpp>

#include "pipeline/maps/bake/bake_options.hpp"
#include "pipeline/maps/bake/tile_art.hpp"

namespace asset {

struct PreparedMap {
  SourceMap map;  ///< Its tiles name their art, and no longer have frames.
  std::vector<DepthTable> tables;
  std::size_t actor_layer = 0;
};

/// A bake in memory, before its art is packed.
struct PreparedMaps {
  std::vector<PreparedMap> maps;  ///< One, or those of all worlds in their order.
  std::vector<World> worlds;      ///< Their maps have no path yet.
  TileArt art;                    ///< Of all maps.
};

/// Does all of baking that needs no output folder. It writes nothing.
[[nodiscard]] Result<PreparedMaps> prepare_maps(const std::filesystem::path& source,
                                                const BakeOptions& options, Job& job);

}  // namespace asset
