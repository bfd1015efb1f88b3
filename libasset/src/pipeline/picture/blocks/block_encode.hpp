#pragma once

#include <asset/image/image.hpp>
#include <cstddef>
#include <span>

#include "pipeline/picture/pixels/effort.hpp"

// Each call runs on one thread and shares nothing. A block's bytes depend on its texels alone.
namespace asset {

/// Requires sides that are multiples of 4, and 8 bytes of `blocks` for each 4 x 4 texels, row by
/// row. Texels with alpha below 128 become transparent, and no others do.
void encode_bc1(std::span<const Rgba> pixels, Size size, Effort effort,
                std::span<std::byte> blocks);

/// The same with 16 bytes a block and all of alpha. An alpha of 0 or 255 is kept exactly; the
/// colour of a texel with alpha 0 is not kept.
void encode_bc3(std::span<const Rgba> pixels, Size size, Effort effort,
                std::span<std::byte> blocks);

}  // namespace asset
