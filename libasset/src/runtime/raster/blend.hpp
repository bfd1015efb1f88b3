#pragma once

#include <asset/draw/draw_state.hpp>
#include <asset/image/image.hpp>
#include <cstddef>

#include "core/hints.hpp"

namespace asset::raster {

inline constexpr Rgba no_tint{255, 255, 255, 255};

/// Rows of pixels to blend into as many others. Strides are in pixels, and may be negative.
struct BlendJob {
  Rgba* target = nullptr;
  std::ptrdiff_t target_stride = 0;
  const Rgba* source = nullptr;  ///< The leftmost pixel of the first row.
  std::ptrdiff_t source_stride = 0;
  Size size;
  Rgba tint = no_tint;    ///< Multiplies the source first.
  bool mirrored = false;  ///< Reads each source row from its right end.
  Blend blend{};
};

// A sprite's rows are short and far apart in the target, so the hardware does not prefetch them.
// Forced inline, because g++ drops a call that only prefetches.
ASSET_FORCE_INLINE void prefetch_row(const Rgba* row, int width) {
  constexpr int line_pixels = 64 / sizeof(Rgba);
  for (int x = 0; x < width; x += line_pixels) prefetch(row + x);
  prefetch(row + width - 1);
}

/// Each product is rounded to the nearest and the sum saturates, as in pixman.
void blend_pixels(const BlendJob& job);

}  // namespace asset::raster
