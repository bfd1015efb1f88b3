// Two 16-bit numbers in each 32-bit lane: one addition then sums two channels, and one instruction
// takes their dot product.

#if defined(ASSET_PAIR_DOT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_PAIR_DOT_INL
#undef ASSET_PAIR_DOT_INL
#else
#define ASSET_PAIR_DOT_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using IntTag = hn::ScalableTag<std::int32_t>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntTag(), value); }

HWY_INLINE Ints pair_of(Ints low, Ints high) {
  return (low & ints(0xFFFF)) | hn::ShiftLeft<16>(high);
}
/// Requires that it is not negative.
HWY_INLINE Ints low_of(Ints pair) { return pair & ints(0xFFFF); }
HWY_INLINE Ints high_of(Ints pair) { return hn::ShiftRight<16>(pair); }

/// low times low plus high times high, all of them signed.
HWY_INLINE Ints pair_dot(Ints a, Ints b) {
#if HWY_TARGET == HWY_SCALAR  // The scalar target cannot split its lane in two.
  return high_of(hn::ShiftLeft<16>(a)) * high_of(hn::ShiftLeft<16>(b)) + high_of(a) * high_of(b);
#else
  const hn::Repartition<std::int16_t, IntTag> halves;
  Ints rest = ints(0);
  const Ints sum = hn::ReorderWidenMulAccumulate(IntTag(), hn::BitCast(halves, a),
                                                 hn::BitCast(halves, b), ints(0), rest);
  return hn::RearrangeToOddPlusEven(sum, rest);
#endif
}

/// For pixels, which have red in their low byte.
HWY_INLINE Ints red_blue_of(Ints pixels) { return pixels & ints(0x00FF00FF); }
HWY_INLINE Ints green_of(Ints pixels) { return hn::ShiftRight<8>(pixels) & ints(0xFF); }

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
