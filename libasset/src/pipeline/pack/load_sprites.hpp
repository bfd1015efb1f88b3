#pragma once

#include "pipeline/job/job.hpp"
#include "pipeline/pack/recipe.hpp"
#include "pipeline/pack/sprite_set.hpp"

namespace asset {

/// Decodes, cuts, keys, scales and trims every input on all threads. Logs each one that is bad, and
/// gives the rest.
[[nodiscard]] SpriteSet load_sprites(const PackRecipe& recipe, Job& job);

}  // namespace asset
