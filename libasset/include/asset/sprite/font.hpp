#pragma once

#include <asset/sprite/frame.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace asset {

/// A font's index in its atlas, whose fonts are sorted bytewise by name.
enum class FontId : std::uint32_t {};

struct Glyph {
  char32_t code_point = 0;
  float advance_px = 0;
  /// None for a space. The frame's anchor is the pen position on the baseline.
  std::optional<FrameId> frame{};
};

struct KerningPair {
  char32_t left = 0;
  char32_t right = 0;
  float shift_px = 0;  ///< Negative brings the two closer.
};

/// One face at one size, whose glyphs are frames of an atlas.
struct Font {
  std::string name;
  float size_px = 0;     ///< The em size.
  float ascent_px = 0;   ///< From the top of a line to its baseline.
  float descent_px = 0;  ///< From the baseline to the bottom of the line.
  float line_height_px = 0;
  std::vector<Glyph> glyphs;         ///< Sorted by code point.
  std::vector<KerningPair> kerning;  ///< Sorted by left, then right.

  /// Returns null when the font has none.
  [[nodiscard]] const Glyph* find_glyph(char32_t code_point) const noexcept;
  [[nodiscard]] float kerning_px(char32_t left, char32_t right) const noexcept;
};

}  // namespace asset
