#pragma once

#include <vector>

#include "pipeline/sprites/pack/load/list_sources.hpp"
#include "pipeline/sprites/pack/load/sprite_set.hpp"

namespace asset {

/// The content of a file or an atlas, with its final names. Frame ids are indices into `sprites`.
struct LoadedArt {
  std::vector<SourceSprite> sprites;
  std::vector<Clip> clips;
  std::vector<Font> fonts{};
};

/// Imports a file, and colour-keys, cuts, scales and trims each image as it is decoded.
[[nodiscard]] Result<LoadedArt> load_file(const SourceFile& source, const PackRecipe& recipe,
                                          Job& job, LogSink& log);

/// Replaces each frame id in the clips and fonts by its entry in `ids`. Removes a clip or font if
/// one of its frames has no entry.
void renumber_frames(LoadedArt& art, std::span<const std::optional<std::uint32_t>> ids);

}  // namespace asset
