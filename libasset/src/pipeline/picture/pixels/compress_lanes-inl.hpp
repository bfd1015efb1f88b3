// Included once for each instruction set, which Highway's toggle allows.
#if defined(ASSET_COMPRESS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_COMPRESS_LANES_INL
#undef ASSET_COMPRESS_LANES_INL
#else
#define ASSET_COMPRESS_LANES_INL
#endif

#include <array>

#include "pipeline/picture/pixels/pair_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX2
/// For each mask of 8 lanes, the numbers of the chosen ones, 4 bits each.
inline constexpr auto chosen_lanes = [] {
  std::array<std::int32_t, 256> table{};
  for (int mask = 0; mask < 256; ++mask) {
    for (int lane = 7; lane >= 0; --lane) {
      if ((mask >> lane & 1) != 0) table[mask] = table[mask] << 4 | lane;
    }
  }
  return table;
}();
#endif

/// Stores the chosen lanes contiguously. It may write a whole vector.
HWY_INLINE void store_chosen(Ints values, hn::Mask<IntTag> chosen, std::int32_t* out) {
  const IntTag d;
#if HWY_TARGET == HWY_AVX2  // g++ copies the table of Highway 1.0's Compress on every call.
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(d, chosen, bits.data());
  const Ints lanes = ints(chosen_lanes[bits[0]]) >> hn::ShiftLeft<2>(hn::Iota(d, 0));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(d, lanes & ints(7))), d, out);
#else
  hn::StoreU(hn::Compress(values, chosen), d, out);
#endif
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
