#pragma once

// Normal, emissive and other maps that go with the sprites.

#include <span>
#include <string>
#include <vector>

#include "pipeline/sprites/pack/load/list_sources.hpp"

namespace asset {

struct SpriteSet;

struct CompanionFile {
  std::string name;         ///< `normal`, for example.
  SourceFile source;        ///< Gives its frames the names of the sprites that they go with.
  std::string sprite_file;  ///< As in `SourceSprite::file`.
};

/// Takes the companions out of `sources`. Also finds those beside a file that an input names, and
/// those in an atlas of our own.
[[nodiscard]] std::vector<CompanionFile> take_companion_files(std::vector<SourceFile>& sources,
                                                              const PackRecipe& recipe, Job& job);

/// Loads the companions of the sprites, whose margins must be final, and cuts them to the same
/// rectangles.
void attach_companions(const PackRecipe& recipe, SpriteSet& set, Job& job);

}  // namespace asset
