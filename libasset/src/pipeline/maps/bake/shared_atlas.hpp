#pragma once

#include <filesystem>

#include "pipeline/maps/bake/prepare_maps.hpp"

namespace asset {

struct SharedAtlas {
  MapTiles tiles;     ///< What this and earlier bakes have added.
  float scale = 1;    ///< For its manifest.
  bool gains = true;  ///< The result is more than the atlas has.
};

/// Merges the prepared art into that of the atlas at `manifest`, if there is one. Nothing that
/// other maps draw is changed, and `settings` gains the atlas's formats, mipmaps, pieces, extrusion
/// and premultiplication. With `was_own`, all of its frames are tiles.
[[nodiscard]] Result<SharedAtlas> join_shared_atlas(const std::filesystem::path& manifest,
                                                    bool was_own, PackSettings& settings,
                                                    PreparedMaps& prepared);

/// `settings`, with the exports that the atlas at `manifest` has. Fails on one that cannot be made
/// again from the atlas alone.
[[nodiscard]] Result<PackSettings> with_exports_of(const std::filesystem::path& manifest,
                                                   PackSettings settings, LogSink& log);

}  // namespace asset
