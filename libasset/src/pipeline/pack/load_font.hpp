#pragma once

#include <vector>

#include "pipeline/pack/list_sources.hpp"
#include "pipeline/pack/sprite_set.hpp"

namespace asset {

struct LoadedFont {
  Font font;
  std::vector<SourceSprite> sprites;  ///< Named `<font>/0041` and so on.
};

[[nodiscard]] Result<LoadedFont> load_font(std::span<const std::byte> bytes,
                                           const SourceFile& source, const PackRecipe& recipe,
                                           Job& job, LogSink& log);

/// Sorts the fonts, and gives their glyphs the ids that their sprites have in the set.
void find_glyph_frames(SpriteSet& set);

}  // namespace asset
