#include "pipeline/picture/blocks/bc7_decode.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pipeline/picture/blocks/bc7_format.hpp"

namespace asset {
namespace bc7 {
namespace {

class BitReader {
 public:
  explicit BitReader(const std::byte* block) { std::memcpy(words_.data(), block, 16); }

  /// Requires a `count` from 1 to 8.
  int take(int count) {
    const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
    words_[0] = words_[0] >> count | words_[1] << (64 - count);
    words_[1] >>= count;
    return value;
  }

 private:
  std::array<std::uint64_t, 2> words_{};
};

using BlockTexels = std::array<Rgba, 16>;

/// Four channels of 16 bits each, with red lowest, so that one multiplication scales them all.
using WideColor = std::uint64_t;

constexpr WideColor wide_alpha = WideColor{0xFF} << 48;

WideColor interpolate_wide(WideColor first, WideColor second, int weight) {
  return (first * (64 - weight) + second * weight + 0x0020002000200020) >> 6 & 0x00FF00FF00FF00FF;
}

Rgba narrowed(WideColor color) {
  color |= color >> 8;
  return std::bit_cast<Rgba>(
      static_cast<std::uint32_t>((color & 0xFFFF) | (color >> 16 & 0xFFFF0000)));
}

template <int Number>
std::array<WideColor, 6> read_endpoints(BitReader& bits) {
  constexpr Mode mode = modes[Number];
  constexpr int count = 2 * mode.subsets;
  constexpr int channels = mode.alpha_bits > 0 ? 4 : 3;
  constexpr std::array widths{mode.color_bits, mode.color_bits, mode.color_bits, mode.alpha_bits};
  std::array<std::array<int, 4>, 6> codes{};
  for (int c = 0; c < channels; ++c) {
    for (int i = 0; i < count; ++i) codes[i][c] = bits.take(widths[c]);
  }
  constexpr int extra = mode.p_bit_count();
  std::array<WideColor, 6> endpoints{};
  int p_bit = 0;
  for (int i = 0; i < count; ++i) {
    if (extra > 0 && (mode.p_bits == PBits::per_endpoint || i % 2 == 0)) p_bit = bits.take(1);
    if (channels == 3) endpoints[i] = wide_alpha;
    for (int c = 0; c < channels; ++c) {
      endpoints[i] |= static_cast<WideColor>(widen(codes[i][c] << extra | p_bit, widths[c] + extra))
                      << 16 * c;
    }
  }
  return endpoints;
}

template <int Bits>
std::array<int, 16> read_weights(const Partition& partition, BitReader& bits) {
  const int anchors = 1 | 1 << partition.anchors[1] | 1 << partition.anchors[2];
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i)
    weights[i] = index_weight(bits.take(Bits - (anchors >> i & 1)), Bits);
  return weights;
}

// With the mode as a constant, the fields have constant widths.
template <int Number>
BlockTexels decode_mode(BitReader bits) {
  constexpr Mode mode = modes[Number];
  bits.take(Number + 1);
  int variant = 0;
  if constexpr (mode.variant_bits > 0) variant = bits.take(mode.variant_bits);
  const Partition& partition = partitions[mode.subsets - 1][variant];
  const auto endpoints = read_endpoints<Number>(bits);
  auto weights = read_weights<mode.index_bits>(partition, bits);
  BlockTexels texels;
  if constexpr (mode.has_alpha_line()) {
    auto alpha_weights = read_weights<mode.second_index_bits>(partition, bits);
    if (mode.swaps_indices(variant)) std::swap(weights, alpha_weights);
    const int swapped_shift = 16 * ((mode.rotation(variant) + 3) % 4);
    for (int i = 0; i < 16; ++i) {
      const WideColor color =
          (interpolate_wide(endpoints[0], endpoints[1], weights[i]) & ~wide_alpha) |
          (interpolate_wide(endpoints[0], endpoints[1], alpha_weights[i]) & wide_alpha);
      const WideColor change = (color >> swapped_shift ^ color >> 48) & 0xFF;
      texels[i] = narrowed(color ^ change << swapped_shift ^ change << 48);
    }
  } else {
    for (int i = 0; i < 16; ++i) {
      const int first = 2 * (partition.texels[1] >> i & 1) + 4 * (partition.texels[2] >> i & 1);
      texels[i] = narrowed(interpolate_wide(endpoints[first], endpoints[first + 1], weights[i]));
    }
  }
  return texels;
}

BlockTexels decode_block(const std::byte* block) {
  static constexpr std::array decoders{decode_mode<0>, decode_mode<1>, decode_mode<2>,
                                       decode_mode<3>, decode_mode<4>, decode_mode<5>,
                                       decode_mode<6>, decode_mode<7>};
  const int number = std::countr_zero(std::to_integer<std::uint8_t>(block[0]));
  return number < std::ssize(decoders) ? decoders[number](BitReader(block)) : BlockTexels{};
}

}  // namespace
}  // namespace bc7

Image decode_bc7(std::span<const std::byte> blocks, Size size) {
  assert(std::ssize(blocks) >= std::int64_t{16} * ((size.width + 3) / 4) * ((size.height + 3) / 4));
  Image image(size);
  const std::byte* block = blocks.data();
  bc7::BlockTexels texels{};
  for (int top = 0; top < size.height; top += 4) {
    for (int left = 0; left < size.width; left += 4, block += 16) {
      // Much of a page is runs of empty blocks.
      if (left == 0 || std::memcmp(block, block - 16, 16) != 0) texels = bc7::decode_block(block);
      for (int y = 0; y < std::min(4, size.height - top); ++y) {
        const Rgba* row = &texels[std::size_t{4} * y];
        // A constant length compiles to one move.
        if (left + 4 <= size.width) {
          std::memcpy(&image.at(left, top + y), row, 4 * sizeof(Rgba));
        } else {
          std::copy_n(row, size.width - left, &image.at(left, top + y));
        }
      }
    }
  }
  return image;
}

}  // namespace asset
