// Included once for each instruction set, which Highway's toggle allows.
#if defined(ASSET_IMAGE_PNG_PAETH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_IMAGE_PNG_PAETH_INL
#undef ASSET_IMAGE_PNG_PAETH_INL
#else
#define ASSET_IMAGE_PNG_PAETH_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// PNG's Paeth predictor on lanes of bytes, without widening them: of the three neighbours, the
/// one nearest to left + above - corner.
template <class Bytes>
HWY_INLINE Bytes paeth(Bytes left, Bytes above, Bytes corner) {
  namespace hn = hwy::HWY_NAMESPACE;
  const auto distance = [](Bytes a, Bytes b) HWY_ATTR {
    return hn::Or(hn::SaturatedSub(a, b), hn::SaturatedSub(b, a));
  };
  const Bytes to_left = distance(above, corner);
  const Bytes to_above = distance(left, corner);
  // The two offsets add up when they have one sign, and then the corner is never the nearest.
  const auto opposed =
      hn::Xor(hn::Eq(hn::Min(above, corner), corner), hn::Eq(hn::Min(left, corner), corner));
  const Bytes least = hn::Min(to_left, to_above);
  const Bytes nearer = hn::IfThenElse(hn::Eq(least, to_left), left, above);
  const auto corner_loses = hn::Eq(hn::Min(least, distance(to_left, to_above)), least);
  return hn::IfThenElse(hn::AndNot(corner_loses, opposed), corner, nearer);
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
