#pragma once

#include <asset/image/image.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

struct Quantized {
  std::vector<Rgba> palette;
  std::vector<std::uint8_t> indices;  ///< One for each pixel.
};

/// At most `max_colors` (2 to 256) entries. Pixels with alpha below 128 take entry 0, which then
/// is {0,0,0,0} and counts among them; all other entries are opaque. Pixels that have few enough
/// colours come back exactly. Runs on one thread, and needs 17 bytes a pixel.
[[nodiscard]] Quantized quantize(std::span<const Rgba> pixels, int max_colors, Effort effort);

}  // namespace asset
