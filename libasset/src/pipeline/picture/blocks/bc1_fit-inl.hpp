// The best endpoints for a BC1 block whose texels have their indices. One block per SIMD lane.

#if defined(ASSET_BC1_FIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC1_FIT_INL
#undef ASSET_BC1_FIT_INL
#else
#define ASSET_BC1_FIT_INL
#endif

#include <array>

#include "pipeline/picture/blocks/bc1_flat.hpp"
#include "pipeline/picture/blocks/block_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

using Color = std::array<Reals, 3>;

inline constexpr std::array channel_bits{5, 6, 5};
inline constexpr float four_color_step = 1.0F / 3;
inline constexpr float three_color_step = 1.0F / 2;

/// Some of a block's texels: how many, and the sum of each channel.
struct Cluster {
  Reals count;
  Color sum;
};

/// The texels that take each colour, from the first endpoint to the second. With three colours the
/// last two clusters both take the second endpoint.
using Clusters = std::array<Cluster, 4>;

struct Fit {
  Color first;  ///< As decoded, from 0 to 255.
  Color second;
  Reals step;   ///< The step from one colour to the next, as a fraction of the distance between the
                ///< endpoints.
  Reals error;  ///< The squared error minus the texels' own squares. An exact integer.
};

HWY_INLINE void keep_better(Fit& best, const Fit& other, Choice allowed) {
  const Choice better = hn::And(allowed, other.error < best.error);
  for (int c = 0; c < 3; ++c) {
    best.first[c] = hn::IfThenElse(better, other.first[c], best.first[c]);
    best.second[c] = hn::IfThenElse(better, other.second[c], best.second[c]);
  }
  best.step = hn::IfThenElse(better, other.step, best.step);
  best.error = hn::IfThenElse(better, other.error, best.error);
}

/// One channel of the four colours, as the decoder's truncating division gives them.
HWY_INLINE std::array<Reals, 4> decoded_levels(Reals first, Reals second, Reals step) {
  const Reals stride = (second - first) * step;
  const Reals mix = first + reals(0.1F) + stride;  // Adding 0.1 covers the floating-point error.
  return {first, hn::Floor(mix), hn::Floor(mix + stride), second};
}

HWY_INLINE Reals cluster_error(const Cluster& cluster, int channel, Reals level) {
  return level * (cluster.count * level - (cluster.sum[channel] + cluster.sum[channel]));
}

/// The decoded value of the code that lies `offset` above `value`, rounded down.
HWY_INLINE Reals on_grid(Reals value, float offset, int bits) {
  const auto codes = static_cast<float>(1 << bits);
  const Reals code = hn::Floor(value * reals((codes - 1) / 255) + reals(offset));
  // The factor repeats the code's high bits below it.
  return hn::Floor(hn::Clamp(code, reals(0), reals(codes - 1)) *
                   reals((256 + 256 / codes) / codes));
}

/// Least squares, then rounding. The endpoints are rounded together: for the code on either side of
/// the first endpoint, the second is solved again, so that it makes up for the first one's
/// rounding.
HWY_INLINE Fit fit_ends(const Clusters& clusters, Reals step) {
  // Cluster 1 takes `step` of the second endpoint and cluster 2 twice that; the rest is of the
  // first.
  const Reals second1 = step;
  const Reals second2 = step + step;
  const Reals first1 = reals(1) - second1;
  const Reals first2 = reals(1) - second2;
  const Reals count1 = clusters[1].count;
  const Reals count2 = clusters[2].count;
  // One cluster has no unique solution. The lower bound picks one, whose error is still exact.
  const Reals tiny = reals(1.0F / 1024);
  const Reals ff =
      hn::Max(clusters[0].count + count1 * first1 * first1 + count2 * first2 * first2, tiny);
  const Reals ss =
      hn::Max(clusters[3].count + count1 * second1 * second1 + count2 * second2 * second2, tiny);
  const Reals fs = count1 * first1 * second1 + count2 * first2 * second2;
  const Reals over_ff = reals(1) / ff;
  const Reals over_ss = reals(1) / ss;
  const Reals over_determinant = reals(1) / hn::Max(ff * ss - fs * fs, tiny);
  // Truncation takes a third from the average mix, so aim that much higher.
  const Reals lift1 = count1 * reals(1.0F / 3);
  const Reals lift2 = count2 * reals(1.0F / 3);

  Fit fit;
  fit.step = step;
  fit.error = reals(0);
  HWY_UNROLL(3)
  for (int c = 0; c < 3; ++c) {
    const Reals sum1 = clusters[1].sum[c] + lift1;
    const Reals sum2 = clusters[2].sum[c] + lift2;
    const Reals to_first = clusters[0].sum[c] + sum1 * first1 + sum2 * first2;
    const Reals to_second = clusters[3].sum[c] + sum1 * second1 + sum2 * second2;
    const Reals ideal_second =
        hn::Clamp((ff * to_second - fs * to_first) * over_determinant, reals(0), reals(255));
    const Reals ideal_first = (to_first - fs * ideal_second) * over_ff;

    Reals least = reals(1e9F);
    fit.first[c] = fit.second[c] = reals(0);
    HWY_UNROLL(2)
    for (const float side : {0.0F, 1.0F}) {
      const Reals first = on_grid(ideal_first, side, channel_bits[c]);
      const Reals second = on_grid((to_second - fs * first) * over_ss, 0.5F, channel_bits[c]);
      const auto levels = decoded_levels(first, second, step);
      const Reals error =
          (cluster_error(clusters[0], c, levels[0]) + cluster_error(clusters[1], c, levels[1])) +
          (cluster_error(clusters[2], c, levels[2]) + cluster_error(clusters[3], c, levels[3]));
      fit.first[c] = hn::IfThenElse(error < least, first, fit.first[c]);
      fit.second[c] = hn::IfThenElse(error < least, second, fit.second[c]);
      least = hn::Min(error, least);
    }
    fit.error = fit.error + least;
  }
  return fit;
}

/// All texels take one mixed colour, the nearest to their mean.
HWY_INLINE Fit fit_flat(const Cluster& all, int steps) {
  Fit fit;
  fit.step = reals(steps == 3 ? four_color_step : three_color_step);
  fit.error = reals(0);
  const Reals share = reals(1) / hn::Max(all.count, reals(1));
  for (int c = 0; c < 3; ++c) {
    const Ints mean = to_ints(all.sum[c] * share + reals(0.5F));
    const Ints entry = hn::GatherIndex(IntTag(), flat_table(channel_bits[c], steps).data(), mean);
    fit.first[c] = to_reals(entry & ints(0xFF));
    fit.second[c] = to_reals(green_of(entry));
    fit.error = fit.error + cluster_error(all, c, to_reals(high_of(entry)));
  }
  return fit;
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
