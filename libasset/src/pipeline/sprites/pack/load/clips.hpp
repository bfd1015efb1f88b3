#pragma once

#include <asset/sprite/clip.hpp>
#include <vector>

#include "pipeline/sprites/pack/load/sprite_set.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// The clips that are imported, found by name or stated in recipes, in byte order of name.
/// Reports each fault at its place in the recipe, including missing names from `require`.
[[nodiscard]] std::vector<Clip> gather_clips(const PackRecipe& recipe, const SpriteSet& set,
                                             LogSink& log);

}  // namespace asset
