// What the block encoders share. Each keeps one block in each SIMD lane.

#if defined(ASSET_BLOCK_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BLOCK_LANES_INL
#undef ASSET_BLOCK_LANES_INL
#else
#define ASSET_BLOCK_LANES_INL
#endif

#include <array>
#include <bit>

#include "pipeline/picture/pixels/pair_dot-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little);

using RealTag = hn::ScalableTag<float>;
using Reals = hn::Vec<RealTag>;
using Choice = hn::Mask<RealTag>;

HWY_INLINE Reals reals(float value) { return hn::Set(RealTag(), value); }
HWY_INLINE Reals to_reals(Ints value) { return hn::ConvertTo(RealTag(), value); }
HWY_INLINE Ints to_ints(Reals value) { return hn::ConvertTo(IntTag(), value); }

inline constexpr std::size_t batch_blocks = hn::MaxLanes(IntTag());

/// The four rows of as many blocks as a vector has lanes, side by side.
using BatchRows = std::array<std::array<std::int32_t, 4 * batch_blocks>, 4>;

/// The 16 pixels of each lane's block.
using BatchPixels = std::array<Ints, 16>;

HWY_INLINE void load_pixels(const BatchRows& rows, BatchPixels& pixels) {
  for (std::size_t y = 0; y < 4; ++y) {
    hn::LoadInterleaved4(IntTag(), rows[y].data(), pixels[4 * y], pixels[4 * y + 1],
                         pixels[4 * y + 2], pixels[4 * y + 3]);
  }
}

HWY_INLINE Ints alpha_of(Ints pixels) { return hn::ShiftRight<24>(pixels) & ints(0xFF); }

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
