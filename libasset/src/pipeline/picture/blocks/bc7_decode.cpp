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

using Channels = std::array<int, 4>;

std::array<Channels, 6> read_endpoints(const Mode& mode, BitReader& bits) {
  std::array<Channels, 6> endpoints{};
  const int count = 2 * mode.subsets;
  const Channels widths{mode.color_bits, mode.color_bits, mode.color_bits, mode.alpha_bits};
  for (int c = 0; c < 4 && widths[c] > 0; ++c) {
    for (int i = 0; i < count; ++i) endpoints[i][c] = bits.take(widths[c]);
  }
  const int extra = mode.p_bit_count();
  int p_bit = 0;
  for (int i = 0; i < count; ++i) {
    if (extra > 0 && (mode.p_bits == PBits::per_endpoint || i % 2 == 0)) p_bit = bits.take(1);
    for (int c = 0; c < 4; ++c) {
      int& value = endpoints[i][c];
      value = widths[c] == 0 ? 255 : widen(value << extra | p_bit, widths[c] + extra);
    }
  }
  return endpoints;
}

std::array<int, 16> read_weights(int index_bits, const Partition& partition, BitReader& bits) {
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i) {
    const bool is_anchor = i == 0 || i == partition.anchors[1] || i == partition.anchors[2];
    weights[i] = index_weight(bits.take(index_bits - (is_anchor ? 1 : 0)), index_bits);
  }
  return weights;
}

std::array<Rgba, 16> decode_block(const std::byte* block) {
  std::array<Rgba, 16> texels{};
  const int number = std::countr_zero(std::to_integer<std::uint8_t>(block[0]));
  if (number == 8) return texels;
  const Mode& mode = modes[number];
  BitReader bits(block);
  bits.take(number + 1);
  const int variant = mode.variant_bits > 0 ? bits.take(mode.variant_bits) : 0;
  const Partition& partition = partitions[mode.subsets - 1][variant];
  const auto endpoints = read_endpoints(mode, bits);
  auto color_weights = read_weights(mode.index_bits, partition, bits);
  auto alpha_weights =
      mode.has_alpha_line() ? read_weights(mode.second_index_bits, partition, bits) : color_weights;
  if (mode.swaps_indices(variant)) std::swap(color_weights, alpha_weights);

  const int rotation = mode.rotation(variant);
  for (int i = 0; i < 16; ++i) {
    const int first = 2 * (partition.texels[1] >> i & 1) + 4 * (partition.texels[2] >> i & 1);
    std::array<std::uint8_t, 4> texel{};
    for (int c = 0; c < 4; ++c) {
      texel[c] = static_cast<std::uint8_t>(interpolate(endpoints[first][c], endpoints[first + 1][c],
                                                       (c < 3 ? color_weights : alpha_weights)[i]));
    }
    if (rotation > 0) std::swap(texel[rotation - 1], texel[3]);
    texels[i] = std::bit_cast<Rgba>(texel);
  }
  return texels;
}

}  // namespace
}  // namespace bc7

Image decode_bc7(std::span<const std::byte> blocks, Size size) {
  assert(std::ssize(blocks) >= std::int64_t{16} * ((size.width + 3) / 4) * ((size.height + 3) / 4));
  Image image(size);
  const std::byte* block = blocks.data();
  for (int top = 0; top < size.height; top += 4) {
    for (int left = 0; left < size.width; left += 4, block += 16) {
      const auto texels = bc7::decode_block(block);
      for (int y = 0; y < std::min(4, size.height - top); ++y) {
        std::copy_n(texels.begin() + std::ptrdiff_t{4} * y, std::min(4, size.width - left),
                    &image.at(left, top + y));
      }
    }
  }
  return image;
}

}  // namespace asset
