#pragma once

// Anchors, nine-slice borders, boxes and points: from the recipe onto the frames, then to scale.

#include <asset/sprite/clip.hpp>
#include <span>

#include "pipeline/sprites/pack/load/sprite_set.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Applies what the inputs and the recipes' `frames` say, and reports what does not fit.
void apply_frame_geometry(const PackRecipe& recipe, SpriteSet& set);

/// Puts each input's default anchor where it takes effect without hiding a clip's own.
void apply_default_anchors(const PackRecipe& recipe, SpriteSet& set, std::span<Clip> clips);

/// Converts it all from source pixels to those of the scaled canvases, and reports what is then
/// beyond a manifest's range.
void scale_geometry(SpriteSet& set, std::span<Clip> clips, LogSink& log);

}  // namespace asset
