#pragma once

#include <vector>

#include "pipeline/sprites/pack/load/list_sources.hpp"
#include "pipeline/sprites/pack/load/sprite_set.hpp"

namespace asset {

/// What one file gives, under its final names. Frame ids are positions in `sprites`.
struct LoadedFile {
  std::vector<SourceSprite> sprites;
  std::vector<Clip> clips;
  std::vector<Font> fonts;
};

/// Imports a file, and keys, cuts, scales and trims each picture as it arrives.
[[nodiscard]] Result<LoadedFile> load_file(const SourceFile& source, const PackRecipe& recipe,
                                           Job& job, LogSink& log);

/// Replaces each frame id in the clips and fonts by its entry in `ids`. A clip or font goes when
/// one of its frames has none.
void renumber_frames(LoadedFile& file, std::span<const std::optional<std::uint32_t>> ids);

}  // namespace asset
