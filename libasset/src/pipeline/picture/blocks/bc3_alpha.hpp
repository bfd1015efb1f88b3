#pragma once

#include <array>
#include <cstdint>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

using BlockAlphas = std::array<std::uint8_t, 16>;

/// The first 8 bytes of a BC3 block, as a little-endian number. Keeps 0 and 255 exactly.
[[nodiscard]] std::uint64_t encode_alpha_block(const BlockAlphas& alphas, Effort effort);

}  // namespace asset
