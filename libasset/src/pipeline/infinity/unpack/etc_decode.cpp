// Follows the chapter on ETC2 of the Khronos Data Format Specification, and uses its bit numbers.

#include "pipeline/infinity/unpack/etc_decode.hpp"

#include <algorithm>
#include <array>

#include "core/byte_reader.hpp"

namespace asset {
namespace {

using EtcColor = std::array<int, 3>;
using EtcTexels = std::array<Rgba, 16>;  // Column by column, as the indices are stored.

struct EtcBlock {
  std::uint64_t word;

  [[nodiscard]] int bits(int high, int low) const {
    return static_cast<int>(word >> low & ((1U << (high - low + 1)) - 1));
  }
  [[nodiscard]] int bit(int at) const { return bits(at, at); }
  [[nodiscard]] int index(int texel) const { return bit(16 + texel) << 1 | bit(texel); }
};

constexpr int etc_transparent_index = 2;
constexpr std::array etc_distances{3, 6, 11, 16, 23, 32, 41, 64};

int widen_bits(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

EtcColor widen_bits(EtcColor color, int bits) {
  for (int& channel : color) channel = widen_bits(channel, bits);
  return color;
}

std::uint8_t clamp_to_byte(int value) {
  return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
}

Rgba offset_color(const EtcColor& color, int offset) {
  return {clamp_to_byte(color[0] + offset), clamp_to_byte(color[1] + offset),
          clamp_to_byte(color[2] + offset), 255};
}

// The individual and differential modes: each half of the block has a base colour and a table.
EtcTexels decode_halves(EtcBlock block, const std::array<EtcColor, 2>& bases, bool is_opaque) {
  constexpr std::array small{2, 5, 9, 13, 18, 24, 33, 47};
  constexpr std::array large{8, 17, 29, 42, 60, 80, 106, 183};
  const bool is_flipped = block.bit(32) != 0;
  EtcTexels texels{};
  for (int texel = 0; texel < 16; ++texel) {
    const int index = block.index(texel);
    if (!is_opaque && index == etc_transparent_index) continue;
    const int half = (is_flipped ? texel % 4 : texel / 4) / 2;
    const int table = half == 0 ? block.bits(39, 37) : block.bits(36, 34);
    const int step = index % 2 != 0 ? large[table] : is_opaque ? small[table] : 0;
    texels[texel] = offset_color(bases[half], index >= 2 ? -step : step);
  }
  return texels;
}

EtcTexels apply_paint_colors(EtcBlock block, std::array<Rgba, 4> paints, bool is_opaque) {
  if (!is_opaque) paints[etc_transparent_index] = {};
  EtcTexels texels;
  for (int texel = 0; texel < 16; ++texel) texels[texel] = paints[block.index(texel)];
  return texels;
}

EtcTexels decode_t_mode(EtcBlock block, bool is_opaque) {
  const EtcColor first = widen_bits(
      {block.bits(60, 59) << 2 | block.bits(57, 56), block.bits(55, 52), block.bits(51, 48)}, 4);
  const EtcColor second =
      widen_bits({block.bits(47, 44), block.bits(43, 40), block.bits(39, 36)}, 4);
  const int distance = etc_distances[block.bits(35, 34) << 1 | block.bit(32)];
  return apply_paint_colors(block,
                            {offset_color(first, 0), offset_color(second, distance),
                             offset_color(second, 0), offset_color(second, -distance)},
                            is_opaque);
}

EtcTexels decode_h_mode(EtcBlock block, bool is_opaque) {
  const EtcColor first = widen_bits({block.bits(62, 59), block.bits(58, 56) << 1 | block.bit(52),
                                     block.bit(51) << 3 | block.bits(49, 47)},
                                    4);
  const EtcColor second =
      widen_bits({block.bits(46, 43), block.bits(42, 39), block.bits(38, 35)}, 4);
  const int distance =
      etc_distances[block.bit(34) << 2 | block.bit(32) << 1 | (first >= second ? 1 : 0)];
  return apply_paint_colors(block,
                            {offset_color(first, distance), offset_color(first, -distance),
                             offset_color(second, distance), offset_color(second, -distance)},
                            is_opaque);
}

EtcTexels decode_planar_mode(EtcBlock block) {
  const auto color = [](int r, int g, int b) {
    return EtcColor{widen_bits(r, 6), widen_bits(g, 7), widen_bits(b, 6)};
  };
  const EtcColor origin = color(block.bits(62, 57), block.bit(56) << 6 | block.bits(54, 49),
                                block.bit(48) << 5 | block.bits(44, 43) << 3 | block.bits(41, 39));
  const EtcColor right =
      color(block.bits(38, 34) << 1 | block.bit(32), block.bits(31, 25), block.bits(24, 19));
  const EtcColor below = color(block.bits(18, 13), block.bits(12, 6), block.bits(5, 0));
  EtcTexels texels;
  for (int texel = 0; texel < 16; ++texel) {
    EtcColor mixed = origin;
    for (std::size_t c = 0; c < mixed.size(); ++c)
      mixed[c] +=
          (texel / 4 * (right[c] - origin[c]) + texel % 4 * (below[c] - origin[c]) + 2) >> 2;
    texels[texel] = offset_color(mixed, 0);
  }
  return texels;
}

EtcTexels decode_etc_colors(EtcBlock block, bool has_punchthrough) {
  // With punch-through alpha, bit 33 says whether the block is opaque, and no mode is individual.
  const bool is_opaque = !has_punchthrough || block.bit(33) != 0;
  if (!has_punchthrough && block.bit(33) == 0) {
    return decode_halves(
        block,
        {widen_bits({block.bits(63, 60), block.bits(55, 52), block.bits(47, 44)}, 4),
         widen_bits({block.bits(59, 56), block.bits(51, 48), block.bits(43, 40)}, 4)},
        true);
  }
  const EtcColor first{block.bits(63, 59), block.bits(55, 51), block.bits(47, 43)};
  const auto delta = [&](int high) { return (block.bits(high, high - 2) ^ 4) - 4; };
  const EtcColor second{first[0] + delta(58), first[1] + delta(50), first[2] + delta(42)};
  const auto overflows = [](int channel) { return channel < 0 || channel > 31; };
  if (overflows(second[0])) return decode_t_mode(block, is_opaque);
  if (overflows(second[1])) return decode_h_mode(block, is_opaque);
  if (overflows(second[2])) return decode_planar_mode(block);
  return decode_halves(block, {widen_bits(first, 5), widen_bits(second, 5)}, is_opaque);
}

void decode_eac_alpha(EtcBlock block, EtcTexels& texels) {
  // Indices 0 to 3 subtract these steps. Indices 4 to 7 add one less.
  constexpr int steps[16][4] = {{3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
                                {3, 6, 8, 12}, {3, 7, 9, 11},  {4, 7, 8, 11}, {3, 5, 8, 11},
                                {2, 6, 8, 10}, {2, 5, 8, 10},  {2, 4, 8, 10}, {2, 5, 7, 10},
                                {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};
  for (int texel = 0; texel < 16; ++texel) {
    const int index = block.bits(47 - 3 * texel, 45 - 3 * texel);
    const int step = steps[block.bits(51, 48)][index % 4];
    texels[texel].a =
        clamp_to_byte(block.bits(63, 56) + block.bits(55, 52) * (index < 4 ? -step : step - 1));
  }
}

}  // namespace

Image decode_etc2(std::span<const std::byte> blocks, Etc2Format format, Size size) {
  Image image(size);
  ByteReader reader(blocks);
  for (std::int32_t top = 0; top < size.height; top += 4) {
    for (std::int32_t left = 0; left < size.width; left += 4) {
      const EtcBlock alpha{format == Etc2Format::rgba ? reader.big<std::uint64_t>() : 0};
      EtcTexels texels =
          decode_etc_colors({reader.big<std::uint64_t>()}, format == Etc2Format::rgb_a1);
      if (format == Etc2Format::rgba) decode_eac_alpha(alpha, texels);
      for (std::int32_t y = 0; y < std::min(4, size.height - top); ++y) {
        for (std::int32_t x = 0; x < std::min(4, size.width - left); ++x)
          image.at(left + x, top + y) = texels[4 * x + y];
      }
    }
  }
  return image;
}

}  // namespace asset
