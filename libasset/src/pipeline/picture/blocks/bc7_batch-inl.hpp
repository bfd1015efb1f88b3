// The texels of a batch of BC7 searches, as floats with one block in each lane.

#if defined(ASSET_BC7_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC7_BATCH_INL
#undef ASSET_BC7_BATCH_INL
#else
#define ASSET_BC7_BATCH_INL
#endif

#include <algorithm>
#include <cstring>

#include "pipeline/picture/blocks/bc7_kernels.hpp"
#include "pipeline/picture/blocks/block_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// One number for each texel.
using Plane = std::array<Reals, 16>;
using Planes = std::array<Plane, 4>;

template <class T>
using PerLane = std::array<T, batch_blocks>;

/// The last search is repeated in lanes that have none.
using Batch = PerLane<bc7::Search*>;

HWY_INLINE Batch batch_at(bc7::Searches searches, std::size_t first) {
  Batch batch;
  for (std::size_t lane = 0; lane < batch_blocks; ++lane) {
    batch[lane] = searches[std::min(first + lane, searches.size() - 1)];
  }
  return batch;
}

template <class Read>
HWY_INLINE Ints ints_of(const Batch& batch, Read read) {
  PerLane<std::int32_t> values;
  for (std::size_t lane = 0; lane < batch_blocks; ++lane) values[lane] = read(*batch[lane]);
  return hn::LoadU(IntTag(), values.data());
}

template <class Vector>
HWY_INLINE auto lanes_of(Vector vector) {
  PerLane<hn::TFromV<Vector>> values;
  hn::StoreU(vector, hn::DFromV<Vector>(), values.data());
  return values;
}

HWY_INLINE void load_planes(const Batch& batch, Planes& planes) {
  BatchRows rows;
  for (std::size_t lane = 0; lane < batch_blocks; ++lane) {
    for (std::size_t y = 0; y < 4; ++y) {
      std::memcpy(&rows[y][4 * lane], &batch[lane]->texels[4 * y], 4 * sizeof(Rgba));
    }
  }
  BatchPixels pixels;
  load_pixels(rows, pixels);
  for (std::size_t i = 0; i < 16; ++i) {
    planes[0][i] = to_reals(pixels[i] & ints(0xFF));
    planes[1][i] = to_reals(green_of(pixels[i]));
    planes[2][i] = to_reals(high_of(pixels[i]) & ints(0xFF));
    planes[3][i] = to_reals(alpha_of(pixels[i]));
  }
}

/// How much of an error in a straight colour is seen. Bilinear filtering next to an opaque texel
/// shows about a quarter of a bled one's.
HWY_INLINE Reals visibility(Reals alpha, BlockAlpha kind) {
  return hn::Max(alpha * reals(1.0F / 255), reals(kind == BlockAlpha::bled ? 0.25F : 1.0F / 64));
}

template <std::size_t Count>
using Vector = std::array<Reals, Count>;

/// Over the first `Count` elements.
template <std::size_t Count, std::size_t A, std::size_t B>
HWY_INLINE Reals dot(const Vector<A>& a, const Vector<B>& b) {
  Reals sum = a[0] * b[0];
  for (std::size_t c = 1; c < Count; ++c) sum = sum + a[c] * b[c];
  return sum;
}

template <std::size_t Channels>
HWY_INLINE Vector<Channels> texel_of(const Plane* planes, std::size_t i) {
  Vector<Channels> texel;
  for (std::size_t c = 0; c < Channels; ++c) texel[c] = planes[c][i];
  return texel;
}

template <std::size_t Count>
HWY_INLINE Vector<Count> zeros() {
  Vector<Count> vector;
  for (Reals& each : vector) each = reals(0);
  return vector;
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
