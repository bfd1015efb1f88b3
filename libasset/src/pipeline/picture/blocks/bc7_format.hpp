#pragma once

#include <array>
#include <cstdint>

// The facts of BC7, from the specification ARB_texture_compression_bptc.
//
// A block is cut into one to three subsets. Each has a line between two endpoints, and each texel
// has an index that picks a colour on its subset's line. Modes 4 and 5 have a second line for
// alpha alone, and a rotation that swaps alpha with another channel.
namespace asset::bc7 {

/// A p-bit is one more low bit for all channels of an endpoint.
enum class PBits : std::uint8_t { none, per_subset, per_endpoint };

struct Mode {
  int subsets;
  /// The variant is the partition; or the rotation in two bits, and above them the bit that swaps
  /// the two sets of indices.
  int variant_bits;
  int color_bits;
  int alpha_bits;  ///< 0 where alpha is 255.
  PBits p_bits;
  int index_bits;
  int second_index_bits;

  [[nodiscard]] constexpr bool has_alpha_line() const { return second_index_bits > 0; }
  [[nodiscard]] constexpr int p_bit_count() const { return p_bits == PBits::none ? 0 : 1; }
  [[nodiscard]] constexpr int rotation(int variant) const {
    return has_alpha_line() ? variant & 3 : 0;
  }
  [[nodiscard]] constexpr bool swaps_indices(int variant) const {
    return has_alpha_line() && variant >= 4;
  }
};

inline constexpr std::array<Mode, 8> modes{{{3, 4, 4, 0, PBits::per_endpoint, 3, 0},
                                            {2, 6, 6, 0, PBits::per_subset, 3, 0},
                                            {3, 6, 5, 0, PBits::none, 2, 0},
                                            {2, 6, 7, 0, PBits::per_endpoint, 2, 0},
                                            {1, 3, 5, 6, PBits::none, 2, 3},
                                            {1, 2, 7, 8, PBits::none, 2, 2},
                                            {1, 0, 7, 7, PBits::per_endpoint, 4, 0},
                                            {2, 6, 5, 5, PBits::per_endpoint, 2, 0}}};

/// A layout is a mode, but mode 4 with its indices swapped is one more.
inline constexpr int layout_count = 9;

[[nodiscard]] constexpr int layout_of(int mode, int variant) {
  return mode + 4 * int{mode == 4 && variant >= 4};
}

struct Partition {
  std::array<std::uint16_t, 3> texels;  ///< Of each subset, as a bitmask.
  /// The texel of each subset whose index is stored without its high bit, which is 0.
  std::array<std::uint8_t, 3> anchors;
};

/// By the number of subsets less one, and then by variant.
extern const std::array<std::array<Partition, 64>, 3> partitions;

/// An endpoint's channel of `bits`, the p-bit included, as 8 bits.
[[nodiscard]] constexpr int widen(int code, int bits) {
  return code << (8 - bits) | code >> (2 * bits - 8);
}

/// The share of the second endpoint, in 64ths.
[[nodiscard]] constexpr int index_weight(int index, int bits) {
  const int last = (1 << bits) - 1;
  return (64 * index + last / 2) / last;
}

[[nodiscard]] constexpr int interpolate(int first, int second, int weight) {
  return (first * (64 - weight) + second * weight + 32) >> 6;
}

}  // namespace asset::bc7
