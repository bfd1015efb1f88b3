#pragma once

#include <cstdint>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"

namespace asset {

/// Reports every bad input to the job's log before it fails.
[[nodiscard]] Result<PackedAtlas> pack_atlas(const PackRecipe& recipe, Job& job);

/// Returns one atlas per scale, all with the same layout unless they are cut. Only this function
/// reads the atlas that it will replace, for its maps' tiles and for `keep_layout`.
[[nodiscard]] Result<std::vector<PackedAtlas>> pack_sizes(PackRecipe recipe, Job& job);

/// Packs sprites that are already loaded. Requires sprites and clips sorted by name. Does not scale
/// their geometry.
[[nodiscard]] Result<PackedAtlas> pack_sprites(std::vector<SourceSprite> sprites,
                                               std::vector<Clip> clips,
                                               const PackSettings& settings, Job& job);

}  // namespace asset
