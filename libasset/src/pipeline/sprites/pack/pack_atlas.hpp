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

/// One atlas for each of the recipe's scales, all of one layout. Only this heeds `keep_layout`.
[[nodiscard]] Result<std::vector<PackedAtlas>> pack_sizes(PackRecipe recipe, Job& job);

/// The later stages alone, for sprites that come from no recipe. They are sorted by name, and the
/// clips too. Their geometry is taken as it is.
[[nodiscard]] Result<PackedAtlas> pack_sprites(std::vector<SourceSprite> sprites,
                                               std::vector<Clip> clips,
                                               const PackSettings& settings, Job& job);

}  // namespace asset
