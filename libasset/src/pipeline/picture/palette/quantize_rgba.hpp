#pragma once

#include "pipeline/picture/palette/quantize.hpp"

namespace asset {

/// As `quantize`, but entries have any alpha, which is straight; `max_colors` is at least 3.
/// An image with few enough colours comes back exactly. Otherwise opaque and transparent pixels
/// keep their alpha, and the colour under transparent ones is kept, roughly, only beside visible
/// ones.
[[nodiscard]] Quantized quantize_rgba(const Image& image, int max_colors, Effort effort,
                                      bool dither);

}  // namespace asset
