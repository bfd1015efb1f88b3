#pragma once

#include <filesystem>

#include "pipeline/maps/bake/prepare_maps.hpp"

namespace asset {

/// Merges the prepared art into that of the atlas at `manifest`, if there is one, and says whether
/// the result is more than the atlas has. Nothing that other maps draw is changed, and `settings`
/// gains the atlas's formats and mipmaps. `listed` becomes all that this and earlier bakes have
/// added.
[[nodiscard]] Result<bool> join_shared_atlas(const std::filesystem::path& manifest,
                                             PackSettings& settings, PreparedMaps& prepared,
                                             MapTiles& listed);

/// `settings`, with the exports that the atlas at `manifest` has. Fails on one that cannot be made
/// again from the atlas alone.
[[nodiscard]] Result<PackSettings> with_exports_of(const std::filesystem::path& manifest,
                                                   PackSettings settings, LogSink& log);

}  // namespace asset
