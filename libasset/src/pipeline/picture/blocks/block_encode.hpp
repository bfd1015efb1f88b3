#pragma once

#include <asset/image/image.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

#include "pipeline/picture/pixels/effort.hpp"

// Each call runs on one thread and shares nothing. A block's bytes depend on its texels alone.
// All require sides that are multiples of 4, and write the blocks of 4 x 4 texels row by row.
namespace asset {

/// What the colours of the pixels mean. The blocks' colours then mean the same.
enum class BlockAlpha : std::uint8_t {
  straight,  ///< The colour of a texel with alpha 0 is not kept.
  bled,      ///< Straight, but filtering will show some of that colour, so it is roughly kept.
  premultiplied,
};

/// 8 bytes a block. Texels with alpha below 128 become transparent black, and all others opaque.
void encode_bc1(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks);

/// 16 bytes a block. An alpha of 0 or 255 is kept exactly.
void encode_bc3(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks);

/// 16 bytes a block. A block of one colour is kept exactly, and so is the alpha of a block that is
/// all opaque or all empty. In other blocks an alpha of 0 or 255 moves by up to 32. Calls with
/// thousands of blocks are quickest.
void encode_bc7(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks);

}  // namespace asset
