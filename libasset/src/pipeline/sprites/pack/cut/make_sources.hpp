#pragma once

#include <asset/sprite/font.hpp>
#include <span>
#include <string>
#include <vector>

#include "pipeline/sprites/pack/cut/cut_source.hpp"
#include "pipeline/sprites/pack/place/merge.hpp"

namespace asset {

struct CutSources {
  std::vector<CutSource> all;           ///< By distinct sprite.
  std::vector<std::string> companions;  ///< The names of the layers after the first.
};

/// Moves the pixels out of `distinct`, and gives them the margins and the alpha mode that a page
/// would. `largest` is the largest rectangle that a page holds.
[[nodiscard]] CutSources make_cut_sources(std::span<const SourceSprite> sprites,
                                          std::span<const Font> fonts, Pieces& distinct,
                                          Size largest, PackSettings settings,
                                          const Workers& workers);

}  // namespace asset
