#pragma once

#include <asset/sprite/clip.hpp>
#include <vector>

#include "pipeline/pack/recipe.hpp"
#include "pipeline/pack/sprite_set.hpp"

namespace asset {

/// The clips found by name and those that the recipes state, in the byte order of their names.
/// Reports each fault at its place in the recipe, also what `require` misses.
[[nodiscard]] std::vector<Clip> gather_clips(const PackRecipe& recipe, const SpriteSet& set);

}  // namespace asset
