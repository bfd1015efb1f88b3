#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/sprite/text_layout.hpp>
#include <cstdint>
#include <span>
#include <string_view>

namespace asset {

struct TextPlacement {
  Vec2 position{};  ///< The top of the first line: its left, centre or right, as aligned.
  std::int64_t z = 0;
  TextStyle style{};
};

/// Draws UTF-8 text in the current colour, one quad per glyph. `pages` are the textures of the
/// atlas's pages.
TextExtent draw_text(DrawContext& context, const Atlas& atlas, std::span<const Texture> pages,
                     FontId font, std::string_view text, const TextPlacement& placement);

}  // namespace asset
