// Arithmetic on pixels, one in each 32-bit lane. A lane is taken as two 16-bit halves, which hold
// first its red and blue and then its green and alpha, so nothing moves between lanes.

#if defined(ASSET_PIXEL_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_PIXEL_LANES_INL
#undef ASSET_PIXEL_LANES_INL
#else
#define ASSET_PIXEL_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <asset/image/image.hpp>
#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace asset::raster::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "alpha is taken from a pixel's top byte");

using PixelTag = hn::CappedTag<std::uint32_t, 16>;

template <class V>
HWY_INLINE V same(V /*like*/, std::uint32_t bits) {
  return hn::Set(hn::DFromV<V>(), bits);
}

template <class V>
HWY_INLINE V red_blue(V pixels) {
  return hn::And(pixels, same(pixels, 0x00FF00FF));
}

/// A number below 65,536 in both halves.
template <class V>
HWY_INLINE V twice(V number) {
  return hn::Or(number, hn::ShiftLeft<16>(number));
}

#if HWY_TARGET == HWY_SCALAR  // Its single lane cannot be split.

template <class D>
HWY_INLINE auto load_pixels(D d, const Rgba* from) {
  return hn::Set(d, std::bit_cast<std::uint32_t>(*from));
}
template <class V>
HWY_INLINE void store_pixels(V pixels, Rgba* to) {
  *to = std::bit_cast<Rgba>(hn::GetLane(pixels));
}
template <class V>
HWY_INLINE V high_bytes(V halves) {
  return red_blue(hn::ShiftRight<8>(halves));
}
template <class V>
HWY_INLINE V multiply_halves(V a, V b) {
  const std::uint32_t x = hn::GetLane(a);
  const std::uint32_t y = hn::GetLane(b);
  return same(a, (x & 0xFFFF) * (y & 0xFFFF) | (x >> 16) * (y >> 16) << 16);
}
template <class V>
HWY_INLINE V divide_halves_by_255(V halves) {
  const V biased = hn::Add(halves, same(halves, 0x00800080));
  return high_bytes(hn::Add(biased, high_bytes(biased)));
}
template <class V>
HWY_INLINE V add_pixels(V a, V b) {
  const auto held = [](V sum) {
    return red_blue(hn::Or(sum, hn::Sub(same(sum, 0x01000100), high_bytes(sum))));
  };
  return hn::Or(held(hn::Add(red_blue(a), red_blue(b))),
                hn::ShiftLeft<8>(held(hn::Add(high_bytes(a), high_bytes(b)))));
}
template <class V>
HWY_INLINE V alpha_twice(V pixels) {
  return twice(hn::ShiftRight<24>(pixels));
}
template <class V>
HWY_INLINE V as_weight(V share) {
  return twice(share);
}
template <class V>
HWY_INLINE V mix_halves(V a, V b, V weight) {
  const V rest = hn::Sub(same(a, 0x01000100), weight);
  const V sum = hn::Add(multiply_halves(a, rest), multiply_halves(b, weight));
  return high_bytes(hn::Add(sum, same(a, 0x00800080)));
}
template <class D, class V>
HWY_INLINE void load_pairs(D d, const Rgba* from, V& firsts, V& seconds) {
  firsts = load_pixels(d, from);
  seconds = load_pixels(d, from + 1);
}

#else

template <class Lane, class V>
HWY_INLINE auto as_lanes(V vector) {
  return hn::BitCast(hn::Repartition<Lane, hn::DFromV<V> >(), vector);
}
template <class D>
HWY_INLINE auto load_pixels(D d, const Rgba* from) {
  return hn::BitCast(d, hn::LoadU(hn::Repartition<std::uint8_t, D>(),
                                  reinterpret_cast<const std::uint8_t*>(from)));
}
template <class V>
HWY_INLINE void store_pixels(V pixels, Rgba* to) {
  hn::StoreU(as_lanes<std::uint8_t>(pixels), hn::Repartition<std::uint8_t, hn::DFromV<V> >(),
             reinterpret_cast<std::uint8_t*>(to));
}
/// In pixels, these are green and alpha.
template <class V>
HWY_INLINE V high_bytes(V halves) {
  return as_lanes<std::uint32_t>(hn::ShiftRight<8>(as_lanes<std::uint16_t>(halves)));
}
/// Keeps the low 16 bits.
template <class V>
HWY_INLINE V multiply_halves(V a, V b) {
  return as_lanes<std::uint32_t>(hn::Mul(as_lanes<std::uint16_t>(a), as_lanes<std::uint16_t>(b)));
}
/// Rounds to the nearest. Requires products of bytes.
template <class V>
HWY_INLINE V divide_halves_by_255(V halves) {
  const V biased = hn::Add(halves, same(halves, 0x00800080));
  return as_lanes<std::uint32_t>(hn::MulHigh(as_lanes<std::uint16_t>(biased),
                                             as_lanes<std::uint16_t>(same(halves, 0x01010101))));
}
/// Each channel saturates at 255.
template <class V>
HWY_INLINE V add_pixels(V a, V b) {
  return as_lanes<std::uint32_t>(
      hn::SaturatedAdd(as_lanes<std::uint8_t>(a), as_lanes<std::uint8_t>(b)));
}
/// Each pixel's alpha in both halves.
template <class V>
HWY_INLINE V alpha_twice(V pixels) {
  HWY_ALIGN static constexpr std::uint32_t bytes[4] = {0x80038003, 0x80078007, 0x800B800B,
                                                       0x800F800F};
  return hn::TableLookupBytesOr0(pixels, hn::LoadDup128(hn::DFromV<V>(), bytes));
}
/// Converts a weight from 0 to 256 for `mix_halves`: negated, since 16 bits hold -1 but not 1.
template <class V>
HWY_INLINE V as_weight(V share) {
  return multiply_halves(twice(share), same(share, 0xFF80FF80));
}
/// Interpolates from `a` to `b`, rounding to the nearest.
template <class V>
HWY_INLINE V mix_halves(V a, V b, V weight) {
  const auto from = as_lanes<std::int16_t>(a);
  const auto back = hn::Sub(from, as_lanes<std::int16_t>(b));
  return as_lanes<std::uint32_t>(
      hn::Add(from, hn::MulFixedPoint15(back, as_lanes<std::int16_t>(weight))));
}
/// Deinterleaves two vectors into even and odd pixels.
template <class D, class V>
HWY_INLINE void load_pairs(D d, const Rgba* from, V& firsts, V& seconds) {
  const V low = load_pixels(d, from);
  const V high = load_pixels(d, from + hn::Lanes(d));
  firsts = hn::ConcatEven(d, high, low);
  seconds = hn::ConcatOdd(d, high, low);
}

#endif

template <class V>
HWY_INLINE V pixels_of(V red_and_blue, V green_and_alpha) {
  return hn::Or(red_and_blue, hn::ShiftLeft<8>(green_and_alpha));
}

/// Multiplies each channel by a factor / 255.
template <class V>
HWY_INLINE V times(V pixels, V for_red_blue, V for_green_alpha) {
  return pixels_of(divide_halves_by_255(multiply_halves(red_blue(pixels), for_red_blue)),
                   divide_halves_by_255(multiply_halves(high_bytes(pixels), for_green_alpha)));
}

template <class V>
HWY_INLINE V times(V pixels, V factors) {
  return times(pixels, red_blue(factors), high_bytes(factors));
}

/// Calls `step(tag, x)` for vectors that cover [0, `count`) exactly, the widest first.
template <class Step>
HWY_INLINE void for_each_vector(int count, const Step& step) {
  const auto lanes = static_cast<int>(hn::Lanes(PixelTag()));
  int x = 0;
  for (; x + lanes <= count; x += lanes) step(PixelTag(), x);
  if constexpr (hn::MaxLanes(PixelTag()) > 8) {
    for (; lanes > 8 && x + 8 <= count; x += 8) step(hn::CappedTag<std::uint32_t, 8>(), x);
  }
  if constexpr (hn::MaxLanes(PixelTag()) > 4) {
    for (; x + 4 <= count; x += 4) step(hn::CappedTag<std::uint32_t, 4>(), x);
  }
  for (; x < count; ++x) step(hn::CappedTag<std::uint32_t, 1>(), x);
}

}  // namespace asset::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
