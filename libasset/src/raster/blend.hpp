#pragma once

#include <asset/image/image.hpp>
#include <cstddef>

namespace asset::raster {

/// Rows of pixels to blend over as many others. Strides are in pixels, and may be negative.
struct BlendJob {
  Rgba* target = nullptr;
  std::ptrdiff_t target_stride = 0;
  const Rgba* source = nullptr;  ///< The leftmost pixel of the first row.
  std::ptrdiff_t source_stride = 0;
  Size size;
  Rgba tint{255, 255, 255, 255};
  bool mirrored = false;  ///< Reads each source row from its right end.
};

/// target = source * tint + target * (1 - its alpha), all premultiplied. Each product is rounded to
/// the nearest and the sum saturates, as in pixman.
void blend_over(const BlendJob& job);

}  // namespace asset::raster
