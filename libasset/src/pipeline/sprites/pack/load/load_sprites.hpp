#pragma once

#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/pack/load/sprite_set.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Decodes, cuts, keys, scales and trims every input on all threads. Logs each bad input, and
/// returns the rest.
[[nodiscard]] SpriteSet load_sprites(const PackRecipe& recipe, Job& job);

}  // namespace asset
