#pragma once

#include <asset/sprite/font.hpp>
#include <cmath>
#include <functional>
#include <span>

namespace asset {

/// A 64th of a pixel is exact in a float, and short in a manifest.
[[nodiscard]] inline float round_to_64ths(double length_px) {
  return static_cast<float>(std::round(length_px * 64) / 64);
}

struct MappedGlyph {
  char32_t code_point;
  std::uint32_t index;  ///< In the font file.
};

/// Adds the kerning that HarfBuzz applies to each pair of `glyphs`, which are in ascending order.
/// `is_in_kern_table` says whether the font's old `kern` table lists a pair of indices.
void add_kerning(std::span<const std::byte> file, std::span<const MappedGlyph> glyphs,
                 double px_per_unit,
                 const std::function<bool(std::uint32_t, std::uint32_t)>& is_in_kern_table,
                 Font& font);

}  // namespace asset
