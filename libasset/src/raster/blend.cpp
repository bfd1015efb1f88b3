#include "raster/blend.hpp"

#include <algorithm>
#include <bit>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/cache_control.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::raster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE std::uint8_t times(unsigned a, unsigned b) {
  return static_cast<std::uint8_t>((a * b + 128) * 257 >> 16);
}

HWY_INLINE Rgba over(Rgba source, Rgba target) {
  const auto channel = [rest = 255U - source.a](unsigned top, unsigned bottom) HWY_ATTR {
    return static_cast<std::uint8_t>(std::min(255U, top + times(bottom, rest)));
  };
  return {channel(source.r, target.r), channel(source.g, target.g), channel(source.b, target.b),
          channel(source.a, target.a)};
}

#if HWY_TARGET != HWY_SCALAR
static_assert(std::endian::native == std::endian::little, "alpha is taken from a pixel's top byte");

// A pixel is two 16-bit lanes. Their low bytes are multiplied by `even`, their high bytes by `odd`,
// which needs no shuffle between lanes.
template <class D, class V>
HWY_INLINE V times(D d, V pixels, V even, V odd) {
  const hn::Repartition<std::uint16_t, D> d16;
  const auto pairs = hn::BitCast(d16, pixels);
  const auto half = hn::Set(d16, 128);
  const auto low =
      hn::Add(hn::Mul(hn::And(pairs, hn::Set(d16, 255)), hn::BitCast(d16, even)), half);
  const auto high = hn::Add(hn::Mul(hn::ShiftRight<8>(pairs), hn::BitCast(d16, odd)), half);
  const auto divisor = hn::Set(d16, 257);
  return hn::BitCast(
      d, hn::Or(hn::MulHigh(low, divisor), hn::ShiftLeft<8>(hn::MulHigh(high, divisor))));
}

// Blends whole vectors of one row from `x` on, and returns where it stopped.
template <bool Tinted, bool Mirrored, class D>
HWY_INLINE int blend_vectors(D d, Rgba* target, const Rgba* source, int x, int width, Rgba tint) {
  const hn::Repartition<std::uint8_t, D> d8;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (; x + lanes <= width; x += lanes) {
    const Rgba* from = source + (Mirrored ? width - lanes - x : x);
    auto top = hn::BitCast(d, hn::LoadU(d8, reinterpret_cast<const std::uint8_t*>(from)));
    if constexpr (Mirrored) top = hn::Reverse(d, top);
    if constexpr (Tinted) {
      top = times(d, top, hn::Set(d, tint.r | std::uint32_t{tint.b} << 16),
                  hn::Set(d, tint.g | std::uint32_t{tint.a} << 16));
    }
    const auto rest = hn::ShiftRight<24>(hn::Not(top));
    const auto rests = hn::Or(rest, hn::ShiftLeft<16>(rest));
    auto* to = reinterpret_cast<std::uint8_t*>(target + x);
    const auto bottom = times(d, hn::BitCast(d, hn::LoadU(d8, to)), rests, rests);
    hn::StoreU(hn::SaturatedAdd(hn::BitCast(d8, top), hn::BitCast(d8, bottom)), d8, to);
  }
  return x;
}
#endif

// A sprite's rows are short and far apart in the target, so the processor does not foresee them.
HWY_INLINE void prefetch_row(const Rgba* row, int width) {
  constexpr int line_pixels = 64 / sizeof(Rgba);
  for (int x = 0; x < width; x += line_pixels) hwy::Prefetch(row + x);
  hwy::Prefetch(row + width - 1);
}

template <bool Tinted, bool Mirrored>
void blend_rows(const BlendJob& shared) {
  // A copy, because a store of bytes might change the original for all that the compiler knows.
  const BlendJob job = shared;
  constexpr int rows_ahead = 4;
  const int width = job.size.width;
  const Rgba tint = job.tint;
  for (int y = 0; y < job.size.height; ++y) {
    Rgba* target = job.target + y * job.target_stride;
    const Rgba* source = job.source + y * job.source_stride;
    if (y + rows_ahead < job.size.height) {
      prefetch_row(target + rows_ahead * job.target_stride, width);
    }
    int x = 0;
#if HWY_TARGET != HWY_SCALAR
    x = blend_vectors<Tinted, Mirrored>(hn::ScalableTag<std::uint32_t>(), target, source, x, width,
                                        tint);
    x = blend_vectors<Tinted, Mirrored>(hn::CappedTag<std::uint32_t, 4>(), target, source, x, width,
                                        tint);
    x = blend_vectors<Tinted, Mirrored>(hn::CappedTag<std::uint32_t, 1>(), target, source, x, width,
                                        tint);
#endif
    for (; x < width; ++x) {
      Rgba top = source[Mirrored ? width - 1 - x : x];
      if constexpr (Tinted) {
        top = {times(top.r, tint.r), times(top.g, tint.g), times(top.b, tint.b),
               times(top.a, tint.a)};
      }
      target[x] = over(top, target[x]);
    }
  }
}

void blend(const BlendJob& job) {
  if (job.tint == Rgba{255, 255, 255, 255}) {
    job.mirrored ? blend_rows<false, true>(job) : blend_rows<false, false>(job);
  } else {
    job.mirrored ? blend_rows<true, true>(job) : blend_rows<true, false>(job);
  }
}

}  // namespace asset::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset::raster {

HWY_EXPORT(blend);

void blend_over(const BlendJob& job) { HWY_DYNAMIC_DISPATCH(blend)(job); }

}  // namespace asset::raster
#endif
