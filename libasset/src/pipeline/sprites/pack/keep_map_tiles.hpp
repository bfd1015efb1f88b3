#pragma once

#include <filesystem>
#include <span>

#include "pipeline/sprites/pack/load/load_file.hpp"
#include "pipeline/sprites/pack/recipe/manifest_notes.hpp"

namespace asset {

/// Adds the tiles that maps draw from the atlas at `manifest` to the art that will replace it,
/// which is given at each scale of `settings`. Those gain the extrusion and the page size that the
/// tiles need. Returns the tiles that were kept.
[[nodiscard]] Result<MapTiles> keep_map_tiles(const std::filesystem::path& manifest,
                                              std::span<LoadedArt* const> sizes,
                                              PackSettings& settings, Job& job);

}  // namespace asset
