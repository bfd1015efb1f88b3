#pragma once

// Entries of a recipe's `clips` whose key is a glob, such as "*/attack".

#include <optional>
#include <span>

#include "pipeline/sprites/pack/load/find_clips.hpp"
#include "pipeline/sprites/pack/load/stated_clip.hpp"

namespace asset {

struct ClipGlob {
  JsonValue entry;
  std::optional<std::size_t> input;  ///< None at the top level of a recipe.
};

/// An entry that lists frames defines a clip, whatever characters its name has.
[[nodiscard]] bool may_be_clip_glob(JsonValue entry);

/// Returns the names by which an input's globs know a clip: without its prefix or file name.
[[nodiscard]] std::vector<std::string_view> names_in_input(std::string_view clip, std::size_t input,
                                                           const PackRecipe& recipe,
                                                           const SpriteSet& set);

/// Applies the globs of the top level and then those of the inputs, each in their order. Reports
/// those that match no clip.
void apply_clip_globs(std::vector<ClipGlob> globs, const OwnEntries& own_entries,
                      const PackRecipe& recipe, const SpriteSet& set, ClipsByName& clips);

}  // namespace asset
