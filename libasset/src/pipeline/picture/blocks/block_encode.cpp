#include "pipeline/picture/blocks/block_encode.hpp"

#include <algorithm>
#include <cstring>

#include "pipeline/picture/blocks/bc3_alpha.hpp"
#include "pipeline/picture/pixels/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/blocks/block_encode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include "pipeline/picture/blocks/bc1_search-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// Hides the texels whose alpha is below `min_alpha`.
HWY_INLINE void to_texels(const BatchPixels& pixels, Ints min_alpha, Texels& texels) {
  for (std::size_t i = 0; i < 16; ++i) {
    const auto hidden = alpha_of(pixels[i]) < min_alpha;
    texels[i] = {hn::IfThenZeroElse(hidden, red_blue_of(pixels[i])),
                 hn::IfThenZeroElse(hidden, green_of(pixels[i]) | ints(1 << 16))};
  }
}

/// A texel that BC1 makes opaque needs its full colour, or edges would get a dark rim.
HWY_INLINE void unpremultiply_colors(BatchPixels& pixels) {
  for (Ints& pixel : pixels) {
    const Reals scale = reals(255) / to_reals(hn::Max(alpha_of(pixel), ints(1)));
    Ints straight = hn::ShiftLeft<24>(alpha_of(pixel));
    for (int shift = 0; shift < 24; shift += 8) {
      const Reals value = to_reals(hn::ShiftRightSame(pixel, shift) & ints(0xFF)) * scale;
      straight |= hn::ShiftLeftSame(hn::Min(to_ints(value + reals(0.5F)), ints(255)), shift);
    }
    pixel = straight;
  }
}

/// The least alpha of the texels that BC3's endpoints are fitted to. A premultiplied colour shows
/// at any alpha. Bled colours take what the visible ones leave, unless the block has no others.
HWY_INLINE Ints min_fitted_alpha(const BatchPixels& pixels, BlockAlpha alpha) {
  if (alpha != BlockAlpha::bled) return ints(alpha == BlockAlpha::straight ? 1 : 0);
  Ints any = ints(0);
  for (const Ints pixel : pixels) any |= pixel;
  return hn::Min(alpha_of(any), ints(1));
}

HWY_INLINE Ints to_565(const Color& color) {
  return hn::ShiftLeft<8>(to_ints(color[0]) & ints(0xF8)) |
         hn::ShiftLeft<3>(to_ints(color[1]) & ints(0xFC)) | hn::ShiftRight<3>(to_ints(color[2]));
}

/// The two words of a colour block.
struct ColorBlocks {
  Ints ends;
  Ints codes;
};

/// Orders the endpoints as their mode requires, and gives each texel its nearest colour: of equally
/// near ones the lowest code, so that equal endpoints never lead to code 3.
HWY_INLINE ColorBlocks to_blocks(const Texels& texels, const Fit& fit, int hidden_code) {
  const Ints first = to_565(fit.first);
  const Ints second = to_565(fit.second);
  const Choice three_colors = fit.step == reals(three_color_step);
  const Choice swapped = hn::Xor(three_colors, hn::RebindMask(RealTag(), first < second));
  std::array<std::array<Reals, 4>, 3> levels;
  for (int c = 0; c < 3; ++c) {
    levels[c] = decoded_levels(hn::IfThenElse(swapped, fit.second[c], fit.first[c]),
                               hn::IfThenElse(swapped, fit.first[c], fit.second[c]), fit.step);
  }

  // A texel's rank for a colour is 4 (|colour|^2 - 2 texel . colour) + the code. With three
  // colours, code 3 stands for the second endpoint here, and always loses to code 1.
  constexpr std::array level_of_code{0, 3, 1, 2};
  std::array<Texel, 4> factors;
  std::array<Ints, 4> bases;
  for (int code = 0; code < 4; ++code) {
    const int k = level_of_code[code];
    const Color color{levels[0][k], levels[1][k], levels[2][k]};
    factors[code] = {pair_of(to_ints(color[0] * reals(8)), to_ints(color[2] * reals(8))),
                     to_ints(color[1] * reals(8))};
    bases[code] = to_ints(dot(color, color) * reals(4)) + ints(code);
  }
  Ints codes = ints(0);
  for (int i = 15; i >= 0; --i) {
    Ints rank = ints(INT32_MAX);
    HWY_UNROLL(4)
    for (int code = 0; code < 4; ++code) {
      rank = hn::Min(rank, bases[code] - pair_dot(texels[i].red_blue, factors[code].red_blue) -
                               pair_dot(texels[i].green_one, factors[code].green_one));
    }
    codes = hn::ShiftLeft<2>(codes) |
            hn::IfThenElse(is_hidden(texels[i]), ints(hidden_code), rank & ints(3));
  }
  return {hn::IfThenElse(hn::RebindMask(IntTag(), swapped), pair_of(second, first),
                         pair_of(first, second)),
          codes};
}

HWY_INLINE ColorBlocks encode_batch(const BatchRows& rows, BlockAlpha alpha, const Bc1Plan& plan,
                                    bool bc1) {
  BatchPixels pixels;
  load_pixels(rows, pixels);
  if (bc1 && alpha == BlockAlpha::premultiplied) unpremultiply_colors(pixels);
  Texels texels;
  to_texels(pixels, bc1 ? ints(128) : min_fitted_alpha(pixels, alpha), texels);
  EndSearch search(texels, bc1);
  const Fit& fit = search.run(plan);
  if (!bc1 && alpha == BlockAlpha::bled) to_texels(pixels, ints(0), texels);
  return to_blocks(texels, fit, bc1 ? 3 : 0);
}

/// Writes the last 8 bytes of each block: all of a BC1 block, or the second half of a BC3 one.
void encode_color_blocks(std::span<const Rgba> pixels, std::size_t width, BlockAlpha alpha,
                         Effort effort, bool bc1, std::byte* out) {
  const Bc1Plan plan = bc1_plan(effort);
  const std::size_t block_bytes = bc1 ? 8 : 16;
  const Rgba* strip = pixels.data();
  std::size_t x = 0;
  BatchRows rows{};
  for (std::size_t left = pixels.size() / 16; left > 0;) {
    const std::size_t count = std::min(left, batch_blocks);
    for (std::size_t block = 0; block < count; ++block) {
      for (std::size_t y = 0; y < 4; ++y) {
        std::memcpy(&rows[y][4 * block], strip + y * width + x, 4 * sizeof(Rgba));
      }
      x += 4;
      if (x < width) continue;
      x = 0;
      strip += 4 * width;
    }
    // Prefetches the next batch.
    const std::size_t ahead = left > count ? std::min(width - x, 4 * batch_blocks) : 0;
    for (std::size_t at = x; at < x + ahead; at += 16) {
      for (std::size_t y = 0; y < 4; ++y) hwy::Prefetch(strip + y * width + at);
    }
    const ColorBlocks blocks = encode_batch(rows, alpha, plan, bc1);

    std::array<std::int32_t, 2 * batch_blocks> words;
    hn::StoreInterleaved2(blocks.ends, blocks.codes, IntTag(), words.data());
    for (std::size_t block = 0; block < count; ++block, out += block_bytes) {
      std::memcpy(out + block_bytes - 8, &words[2 * block], 8);
    }
    left -= count;
  }
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(encode_color_blocks);

void encode_bc1(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks) {
  assert(size.width % 4 == 0 && size.height % 4 == 0 && std::ssize(pixels) == size.area());
  assert(blocks.size() == pixels.size() / 2);
  HWY_DYNAMIC_DISPATCH(encode_color_blocks)(pixels, size.width, alpha, effort, true, blocks.data());
}

void encode_bc3(std::span<const Rgba> pixels, Size size, BlockAlpha alpha, Effort effort,
                std::span<std::byte> blocks) {
  assert(size.width % 4 == 0 && size.height % 4 == 0 && std::ssize(pixels) == size.area());
  assert(blocks.size() == pixels.size());
  const auto width = static_cast<std::size_t>(size.width);
  HWY_DYNAMIC_DISPATCH(encode_color_blocks)(pixels, width, alpha, effort, false, blocks.data());

  std::byte* out = blocks.data();
  for (std::size_t strip = 0; strip < pixels.size(); strip += 4 * width) {
    for (std::size_t x = 0; x < width; x += 4, out += 16) {
      BlockAlphas alphas;
      for (std::size_t i = 0; i < 16; ++i) alphas[i] = pixels[strip + i / 4 * width + x + i % 4].a;
      const std::uint64_t block = encode_alpha_block(alphas, effort);
      std::memcpy(out, &block, sizeof block);
    }
  }
}

}  // namespace asset
#endif
