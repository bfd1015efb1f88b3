#pragma once

#include "pipeline/picture/palette/quantize.hpp"

namespace asset {

/// As `quantize`, but entries have any alpha, which is straight; `max_colors` is at least 3.
/// Pixels with few enough colours come back exactly. Otherwise opaque pixels stay opaque, and
/// transparent ones become transparent black.
[[nodiscard]] Quantized quantize_rgba(std::span<const Rgba> pixels, int max_colors, Effort effort);

}  // namespace asset
