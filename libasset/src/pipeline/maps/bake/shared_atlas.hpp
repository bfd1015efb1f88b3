#pragma once

#include <filesystem>

#include "pipeline/maps/bake/tile_art.hpp"

namespace asset {

/// Makes `art` the union of itself and the atlas at `manifest`, if there is one, and says whether
/// that is more than the atlas has. Nothing that other maps draw is changed: a picture or a clip
/// whose name is taken by another gets a new name, also in `map`.
[[nodiscard]] Result<bool> join_shared_atlas(const std::filesystem::path& manifest,
                                             const PackSettings& settings, TileArt& art,
                                             SourceMap& map);

/// `settings`, with the exports that the atlas at `manifest` has. Fails on one that cannot be made
/// again from the atlas alone.
[[nodiscard]] Result<PackSettings> with_exports_of(const std::filesystem::path& manifest,
                                                   PackSettings settings, LogSink& log);

}  // namespace asset
