#pragma once

#include <asset/sprite/clip.hpp>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "pipeline/sprites/pack/load/sprite_set.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

using ClipsByName = std::map<std::string, Clip, std::less<>>;

[[nodiscard]] std::int64_t frame_duration_us(double fps);
/// Returns the duration from the sprite's file, or else from `fps`.
[[nodiscard]] std::int64_t frame_duration_us(const SourceSprite& sprite, double fps);

struct FoundClips {
  ClipsByName clips;
  /// The clips whose numbers look like sizes, as in `icon_16`, `icon_32`.
  std::set<std::string> size_series;
  /// Warnings of frames that are probably misnamed, by the name of the clip.
  std::multimap<std::string, Diagnostic> doubts;
};

/// Makes a looping clip of each set of names that differ only in a trailing number.
[[nodiscard]] FoundClips find_clips(const PackRecipe& recipe, const SpriteSet& set);

/// Makes `walk_n`, `walk_ne` ... the directions of one clip `walk`, if two or more have the same
/// playback settings and that name is free.
void join_directions(ClipsByName& clips);

}  // namespace asset
