#pragma once

#include <array>
#include <asset/core/color.hpp>
#include <cstdint>

namespace asset::bc7 {

/// A block before it is packed. Its anchors may have any index.
struct Block {
  int mode;
  int variant;
  /// Two for each subset, as decoded but still rotated, with red in the low byte.
  std::array<std::uint32_t, 6> endpoints;
  /// The first texel's index is lowest, and all have the full number of bits.
  std::uint64_t color_indices;
  std::uint64_t alpha_indices;
};

/// Low word first.
using PackedBlock = std::array<std::uint64_t, 2>;

[[nodiscard]] PackedBlock pack(const Block& block);

/// The block that decodes to exactly `color` everywhere.
[[nodiscard]] PackedBlock pack_flat(Rgba color);

}  // namespace asset::bc7
