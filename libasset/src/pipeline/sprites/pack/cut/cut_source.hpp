#pragma once

#include <asset/image/image.hpp>
#include <cstdint>
#include <cstring>
#include <vector>

#include "pipeline/sprites/pack/cut/bit_mask.hpp"

namespace asset {

/// A distinct sprite to cut. All rectangles of the search are in the coordinates of its layers.
struct CutSource {
  /// The colours and then each companion, as a page would hold them, with a margin on every side.
  std::vector<Image> layers;
  Rect texels;              ///< The sprite without the margin.
  BitMask needed{};         ///< What its pieces must cover. Of no size if it must stay whole.
  std::int64_t frames = 0;  ///< How many frames show it.
  bool may_lend = true;     ///< False if a page has no room for its margins.

  [[nodiscard]] bool may_be_cut() const { return needed.size().width > 0; }
};

/// Loops over whole words turn into vector code.
[[nodiscard]] inline std::uint32_t word_at(const Rgba* texel) {
  std::uint32_t word = 0;
  std::memcpy(&word, texel, sizeof word);
  return word;
}

}  // namespace asset
