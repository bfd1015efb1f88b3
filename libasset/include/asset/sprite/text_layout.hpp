#pragma once

#include <asset/core/callback.hpp>
#include <asset/sprite/font.hpp>
#include <cstddef>
#include <string_view>

namespace asset {

/// Which point of each line lies at x = 0.
enum class TextAlign : std::uint8_t { left, center, right };

struct TextStyle {
  TextAlign align = TextAlign::left;
  /// Longer lines break at a space, after a hyphen or between ideographs, and else within a word.
  /// With 0, only line feeds end a line.
  float wrap_width_px = 0;
  float line_spacing = 1;  ///< Times the font's line height.
};

struct PlacedGlyph {
  const Glyph* glyph = nullptr;
  Vec2 pen;  ///< On the baseline, in whole pixels; y = 0 is the top of the first line.
  std::size_t byte_offset = 0;  ///< Of its character in the UTF-8 text.
};

struct TextExtent {
  Vec2 size;  ///< The widest line's advance, and the height of all lines.
  std::size_t lines = 0;
  /// Characters that the font lacks, and bytes that are not UTF-8. Each shows as U+FFFD, or else
  /// as `?`.
  std::size_t missing = 0;
};

/// Calls `on_glyph` for each character of UTF-8 `text`, in order, and allocates nothing. Text runs
/// from left to right with no shaping. A tab is four spaces wide; other control characters, and the
/// spaces at which a line breaks, take no room.
TextExtent lay_out_text(const Font& font, std::string_view text, const TextStyle& style,
                        const Callback<const PlacedGlyph&>& on_glyph);

[[nodiscard]] inline TextExtent measure_text(const Font& font, std::string_view text,
                                             const TextStyle& style = {}) {
  return lay_out_text(font, text, style, {});
}

}  // namespace asset
