#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/font.hpp>
#include <span>
#include <vector>

#include "pipeline/sprites/font/character_set.hpp"

namespace asset {

struct GlyphPicture {
  char32_t code_point = 0;
  Image pixels;  ///< White, with the coverage as alpha.
  Vec2 pen;      ///< On the baseline, from the picture's top left.
};

struct BakedFont {
  Font font;  ///< A glyph's frame is a position in `pictures`.
  std::vector<GlyphPicture> pictures;
};

/// Draws the glyphs of a font file at `size_px` to the em. With no `characters`, it takes those of
/// Latin-1 and common punctuation. The space and `?` are always taken. Diagnostics name no file.
[[nodiscard]] Result<BakedFont> bake_font(std::span<const std::byte> file, double size_px,
                                          CharacterSet characters, bool verify_checksums,
                                          LogSink& log);

}  // namespace asset
