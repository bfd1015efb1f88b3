#include "pipeline/picture/blocks/bc7_pack.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/picture/blocks/bc7_format.hpp"

namespace asset::bc7 {
namespace {

class BitWriter {
 public:
  void put(std::uint64_t value, int count) {
    words_[at_ / 64] |= value << at_ % 64;
    if (at_ < 64 && at_ + count > 64) words_[1] |= value >> (64 - at_);
    at_ += count;
  }
  [[nodiscard]] PackedBlock words() const { return words_; }

 private:
  PackedBlock words_{};
  int at_ = 0;
};

/// All bits of the indices of some texels.
template <int Bits>
std::uint64_t index_mask(std::uint16_t texels) {
  static constexpr auto by_half = [] {
    std::array<std::uint32_t, 256> masks{};
    for (unsigned half = 0; half < 256; ++half) {
      for (int i = 0; i < 8; ++i) masks[half] |= (half >> i & 1) * ((1U << Bits) - 1) << Bits * i;
    }
    return masks;
  }();
  return by_half[texels & 0xFF] | std::uint64_t{by_half[texels >> 8]} << 8 * Bits;
}

/// Reverses each line whose anchor has a high index, by swapping the `channels` of its endpoints.
/// Returns the indices without the anchors' high bits.
template <int Bits, int Subsets>
std::uint64_t anchor_indices(std::uint64_t indices, const Partition& partition,
                             std::uint32_t channels, std::array<std::uint32_t, 6>& endpoints) {
  for (std::size_t subset = 0; subset < Subsets; ++subset) {
    // All ones or all zeros, since a branch here could not be predicted.
    const std::uint64_t reversed =
        0 - (indices >> (Bits * partition.anchors[subset] + Bits - 1) & 1);
    indices ^= index_mask<Bits>(partition.texels[subset]) & reversed;
    const std::uint32_t change = (endpoints[2 * subset] ^ endpoints[2 * subset + 1]) & channels &
                                 static_cast<std::uint32_t>(reversed);
    endpoints[2 * subset] ^= change;
    endpoints[2 * subset + 1] ^= change;
  }
  const auto drop_high_bit = [&](int texel) {
    const std::uint64_t below = (std::uint64_t{1} << (Bits * texel + Bits - 1)) - 1;
    indices = (indices & below) | (indices >> 1 & ~below);
  };
  if (Subsets > 1) drop_high_bit(std::max(partition.anchors[1], partition.anchors[2]));
  if (Subsets > 2) drop_high_bit(std::min(partition.anchors[1], partition.anchors[2]));
  drop_high_bit(0);
  return indices;
}

// With the mode as a constant, every field has a constant place.
template <int Number>
PackedBlock pack_mode(const Block& block) {
  constexpr Mode mode = modes[Number];
  const Partition& partition = partitions[mode.subsets - 1][block.variant];
  auto endpoints = block.endpoints;
  std::array indices{block.color_indices, block.alpha_indices};
  std::uint32_t first_channels = mode.has_alpha_line() ? 0x00FFFFFF : 0xFFFFFFFF;
  if (mode.swaps_indices(block.variant)) {
    std::swap(indices[0], indices[1]);
    first_channels = ~first_channels;
  }
  indices[0] = anchor_indices<mode.index_bits, mode.subsets>(indices[0], partition, first_channels,
                                                             endpoints);
  if constexpr (mode.has_alpha_line()) {
    indices[1] = anchor_indices<mode.second_index_bits, 1>(indices[1], partition, ~first_channels,
                                                           endpoints);
  }

  BitWriter bits;
  bits.put(1U << Number, Number + 1);
  bits.put(block.variant, mode.variant_bits);
  for (int c = 0; c < (mode.alpha_bits > 0 ? 4 : 3); ++c) {
    const int width = c < 3 ? mode.color_bits : mode.alpha_bits;
    std::uint64_t codes = 0;
    for (int i = 0; i < 2 * mode.subsets; ++i) {
      codes |= std::uint64_t{(endpoints[i] >> 8 * c & 0xFF) >> (8 - width)} << width * i;
    }
    bits.put(codes, 2 * mode.subsets * width);
  }
  if constexpr (mode.p_bits != PBits::none) {
    for (int i = 0; i < 2 * mode.subsets; i += mode.p_bits == PBits::per_subset ? 2 : 1) {
      bits.put(endpoints[i] >> (7 - mode.color_bits) & 1, 1);
    }
  }
  bits.put(indices[0], 16 * mode.index_bits - mode.subsets);
  if constexpr (mode.has_alpha_line()) bits.put(indices[1], 16 * mode.second_index_bits - 1);
  return bits.words();
}

/// For each value, two endpoints of mode 5 that give it at index 1.
constexpr auto flat_endpoints = [] {
  std::array<std::array<std::uint32_t, 2>, 256> table{};
  for (int gap = 2; gap >= -2; --gap) {
    for (int code = std::max(0, -gap); code < std::min(128, 128 - gap); ++code) {
      const int first = widen(code, 7);
      const int second = widen(code + gap, 7);
      table[interpolate(first, second, index_weight(1, 2))] = {static_cast<std::uint32_t>(first),
                                                               static_cast<std::uint32_t>(second)};
    }
  }
  return table;
}();

}  // namespace

PackedBlock pack(const Block& block) {
  static constexpr std::array packers{pack_mode<0>, pack_mode<1>, pack_mode<2>, pack_mode<3>,
                                      pack_mode<4>, pack_mode<5>, pack_mode<6>, pack_mode<7>};
  return packers[block.mode](block);
}

PackedBlock pack_flat(Rgba color) {
  Block block{.mode = 5, .color_indices = 0x55555555};
  for (std::size_t i = 0; i < 2; ++i) {
    block.endpoints[i] = flat_endpoints[color.r][i] | flat_endpoints[color.g][i] << 8 |
                         flat_endpoints[color.b][i] << 16 | std::uint32_t{color.a} << 24;
  }
  return pack_mode<5>(block);
}

}  // namespace asset::bc7
