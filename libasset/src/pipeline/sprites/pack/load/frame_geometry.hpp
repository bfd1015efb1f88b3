#pragma once

// Anchors, nine-slice borders, boxes and points: copies them from the recipe to the frames, then
// scales them.

#include <asset/sprite/clip.hpp>
#include <span>

#include "pipeline/sprites/pack/load/sprite_set.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Applies the geometry of the inputs and of the recipes' `frames`, and reports what does not fit.
void apply_frame_geometry(const PackRecipe& recipe, SpriteSet& set);

/// Sets each input's default anchor on its frames and clips, unless that would override a clip's.
void apply_default_anchors(const PackRecipe& recipe, SpriteSet& set, std::span<Clip> clips);

/// Converts the geometry from source pixels to scaled pixels, and reports values that are too large
/// for a manifest.
void scale_geometry(SpriteSet& set, std::span<Clip> clips, LogSink& log);

}  // namespace asset
