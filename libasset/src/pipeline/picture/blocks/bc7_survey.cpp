// Estimates the error of each BC7 mode and variant from the moments of its subsets.

#include "pipeline/picture/blocks/bc7_format.hpp"
#include "pipeline/picture/blocks/bc7_kernels.hpp"
#include "pipeline/picture/blocks/bc7_walk.hpp"
#include "pipeline/picture/pixels/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/blocks/bc7_survey.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "pipeline/picture/blocks/bc7_batch-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {
namespace {

/// The sum of each channel, and then of the product of each pair of them.
template <std::size_t Channels>
using Moments = Vector<Channels + Channels*(Channels + 1) / 2>;

/// Requires that `b` is at most `a`.
template <std::size_t Channels>
constexpr std::size_t product_at(std::size_t a, std::size_t b) {
  return Channels + a * (a + 1) / 2 + b;
}

template <std::size_t Channels>
HWY_INLINE Moments<Channels> texel_moments(const Planes& planes, std::size_t i) {
  const Vector<Channels> texel = texel_of<Channels>(planes.data(), i);
  Moments<Channels> moments;
  for (std::size_t a = 0; a < Channels; ++a) {
    moments[a] = texel[a];
    for (std::size_t b = 0; b <= a; ++b) moments[product_at<Channels>(a, b)] = texel[a] * texel[b];
  }
  return moments;
}

template <std::size_t Count>
HWY_INLINE void add_to(Vector<Count>& sum, const Vector<Count>& more) {
  for (std::size_t i = 0; i < Count; ++i) sum[i] = sum[i] + more[i];
}

template <std::size_t Count>
HWY_INLINE Vector<Count> difference(const Vector<Count>& a, const Vector<Count>& b) {
  Vector<Count> result;
  for (std::size_t i = 0; i < Count; ++i) result[i] = a[i] - b[i];
  return result;
}

/// The sums of the squared distances of some texels from their best line, and along it.
struct Scatter {
  Reals across;
  Reals along;
};

HWY_INLINE Scatter joined(const Scatter& a, const Scatter& b) {
  return {a.across + b.across, a.along + b.along};
}

struct CountFactors {
  float share;  ///< One over the count.
  float along;  ///< The endpoints serve a few texels well, so a small subset loses less by its
                ///< indices.
};

constexpr auto count_factors = [] {
  std::array<CountFactors, 17> factors{};
  for (std::size_t count = 1; count <= 16; ++count) {
    const float share = 1 / static_cast<float>(count);
    factors[count] = {share, std::max(1 - 3 * share, 0.0F)};
  }
  return factors;
}();

/// The greatest eigenvalue of the covariance follows from its trace and its norm: exactly if the
/// texels lie in a plane, and nearly if they lie near a line.
template <std::size_t Channels>
HWY_INLINE Scatter scatter_of(const Moments<Channels>& moments, std::size_t count) {
  constexpr std::size_t pairs = Channels * (Channels - 1) / 2;
  Vector<Channels> variances;
  Vector<pairs> covariances;
  for (std::size_t a = 0, pair = 0; a < Channels; ++a) {
    const Reals mean = moments[a] * reals(count_factors[count].share);
    for (std::size_t b = 0; b <= a; ++b) {
      (b == a ? variances[a] : covariances[pair++]) =
          moments[product_at<Channels>(a, b)] - mean * moments[b];
    }
  }
  Reals trace = variances[0];
  for (std::size_t c = 1; c < Channels; ++c) trace = trace + variances[c];
  const Reals half = trace * reals(0.5F);
  const Reals half_norm = dot<Channels>(variances, variances) * reals(0.5F);
  const Reals gap =
      hn::Sqrt(hn::Max((half_norm - half * half) + dot<pairs>(covariances, covariances), reals(0)));
  return {half - gap, (half + gap) * reals(count_factors[count].along)};
}

HWY_INLINE Moments<3> without_channel(const Moments<4>& moments, std::size_t channel) {
  const auto kept = [&](std::size_t c) { return c < channel ? c : c + 1; };
  Moments<3> rest;
  for (std::size_t a = 0; a < 3; ++a) {
    rest[a] = moments[kept(a)];
    for (std::size_t b = 0; b <= a; ++b) {
      rest[product_at<3>(a, b)] = moments[product_at<4>(kept(a), kept(b))];
    }
  }
  return rest;
}

HWY_INLINE Ints estimate(int mode, int variant, const Scatter& scatter, Reals other_error) {
  const bc7::ErrorModel& model = bc7::error_model(mode, variant);
  const Reals error = scatter.across * reals(model.across) + scatter.along * reals(model.along) +
                      (other_error + reals(model.base));
  return (hn::BitCast(IntTag(), error) & ints(bc7::estimate_mask)) |
         ints(bc7::candidate_of(mode, variant));
}

/// The best candidates so far of each lane.
class Ranking {
 public:
  HWY_INLINE Ranking(const Batch& batch, int first, int last, bool is_new)
      : batch_(batch), first_(first), last_(last) {
    for (int rank = first; rank < last; ++rank) {
      list_[rank] =
          is_new ? ints(bc7::no_candidate)
                 : ints_of(batch, [&](const bc7::Search& each) { return each.candidates[rank]; });
    }
  }

  HWY_INLINE void offer(Ints candidate) {
    for (int rank = first_; rank < last_; ++rank) {
      const Ints held = list_[rank];
      list_[rank] = hn::Min(held, candidate);
      candidate = hn::Max(held, candidate);
    }
  }

  HWY_INLINE void store() const {
    for (int rank = first_; rank < last_; ++rank) {
      const auto candidates = lanes_of(list_[rank]);
      for (std::size_t lane = 0; lane < batch_blocks; ++lane) {
        batch_[lane]->candidates[rank] = candidates[lane];
      }
    }
  }

 private:
  std::array<Ints, bc7::max_candidates> list_;
  const Batch& batch_;
  int first_;
  int last_;
};

/// Draws each straight colour towards the mean as far as it is hidden. That stands in for weights.
HWY_INLINE void fade_hidden_colors(Planes& planes, BlockAlpha alpha) {
  Plane seen;
  Reals total = reals(0);
  for (std::size_t i = 0; i < 16; ++i) {
    seen[i] = visibility(planes[3][i], alpha);
    total = total + seen[i];
  }
  for (std::size_t c = 0; c < 3; ++c) {
    const Reals mean = dot<16>(planes[c], seen) / total;
    for (std::size_t i = 0; i < 16; ++i) planes[c][i] = (planes[c][i] - mean) * seen[i];
  }
}

/// The errors of one channel with indices of 2 and of 3 bits, between its extremes. Moments would
/// not do: the alpha of a hard edge varies most of all, and loses nothing.
HWY_INLINE Vector<2> range_errors(const Plane& plane) {
  Reals least = plane[0];
  Reals most = plane[0];
  for (const Reals value : plane) {
    least = hn::Min(least, value);
    most = hn::Max(most, value);
  }
  const Reals range = hn::Max(most - least, reals(1));
  Vector<2> errors;
  for (std::size_t k = 0; k < 2; ++k) {
    const Reals step = range * reals(k == 0 ? 1.0F / 3 : 1.0F / 7);
    const Reals scale = reals(1) / step;
    Reals sum = reals(0);
    for (const Reals value : plane) {
      const Reals place = (value - least) * scale;
      const Reals miss = place - hn::Floor(place + reals(0.5F));
      sum = sum + miss * miss;
    }
    errors[k] = sum * step * step;
  }
  return errors;
}

HWY_NOINLINE void survey_one_subset(const Planes& planes, Ranking& ranking) {
  Moments<4> moments = texel_moments<4>(planes, 0);
  for (std::size_t i = 1; i < 16; ++i) add_to(moments, texel_moments<4>(planes, i));
  ranking.offer(estimate(6, 0, scatter_of<4>(moments, 16), reals(0)));
  for (int rotation = 0; rotation < 4; ++rotation) {
    const std::size_t apart = (rotation + 3) % 4;
    const Scatter scatter = scatter_of<3>(without_channel(moments, apart), 16);
    const auto [coarse, fine] = range_errors(planes[apart]);
    const auto offer = [&](int mode, int variant, Reals lone_error) HWY_ATTR {
      const float factor = bc7::error_model(mode, variant).alpha;
      ranking.offer(estimate(mode, variant, scatter, lone_error * reals(factor)));
    };
    offer(4, rotation, fine);
    offer(4, rotation + 4, coarse);
    offer(5, rotation, coarse);
  }
}

template <std::size_t Channels, int Subsets>
HWY_NOINLINE void survey_partitions(const Planes& planes, Reals other_error, Ranking& ranking) {
  constexpr std::size_t count = std::tuple_size_v<Moments<Channels>>;
  std::array<Moments<Channels>, 16> texels;
  Moments<Channels> whole = zeros<count>();
  for (std::size_t i = 0; i < 16; ++i) {
    texels[i] = texel_moments<Channels>(planes, i);
    add_to(whole, texels[i]);
  }

  const bc7::SubsetWalk& walk = bc7::subset_walk(Subsets);
  std::array<Scatter, bc7::max_stops> scatters;
  Scatter* scatter = scatters.data();
  Moments<Channels> moments = zeros<count>();
  const std::uint8_t* change = walk.changes.data();
  for (const bc7::SubsetWalk::Stop stop : walk.stops) {
    for (int k = 0; k < stop.joining; ++k) add_to(moments, texels[*change++]);
    for (int k = 0; k < stop.leaving; ++k) moments = difference(moments, texels[*change++]);
    *scatter = scatter_of<Channels>(moments, stop.texel_count);
    if constexpr (Subsets == 2) {
      const Moments<Channels> rest = difference(whole, moments);
      *scatter = joined(*scatter, scatter_of<Channels>(rest, 16 - stop.texel_count));
    }
    ++scatter;
  }

  for (int variant = 0; variant < 64; ++variant) {
    const auto& stops = walk.stop_of[variant];
    Scatter sum = scatters[stops[0]];
    if constexpr (Subsets == 3) sum = joined(sum, joined(scatters[stops[1]], scatters[stops[2]]));
    // Each partition is offered once, in the better of its modes.
    Ints candidate = estimate(Channels == 4 ? 7 : Subsets == 2 ? 3 : 2, variant, sum, other_error);
    constexpr int finer_mode = Subsets == 2 ? 1 : 0;
    if (Channels == 3 && variant < 1 << bc7::modes[finer_mode].variant_bits) {
      candidate = hn::Min(candidate, estimate(finer_mode, variant, sum, other_error));
    }
    ranking.offer(candidate);
  }
}

HWY_INLINE Reals opaque_error_of(const Plane& alphas) {
  Reals sum = reals(0);
  for (const Reals alpha : alphas) sum = sum + (reals(255) - alpha) * (reals(255) - alpha);
  return sum;
}

}  // namespace

void survey_bc7(bc7::Searches searches, bc7::Survey kind, BlockAlpha alpha, int first, int last) {
  using enum bc7::Survey;
  for (std::size_t at = 0; at < searches.size(); at += batch_blocks) {
    const Batch batch = batch_at(searches, at);
    Planes planes;
    load_planes(batch, planes);
    if (alpha != BlockAlpha::premultiplied) fade_hidden_colors(planes, alpha);
    const Reals opaque_error = opaque_error_of(planes[3]);
    Ranking ranking(batch, first, last, kind == one_subset);
    if (kind == two_subsets) survey_partitions<3, 2>(planes, opaque_error, ranking);
    if (kind == two_subsets_with_alpha) survey_partitions<4, 2>(planes, reals(0), ranking);
    if (kind == three_subsets) survey_partitions<3, 3>(planes, opaque_error, ranking);
    if (kind == one_subset) {
      survey_one_subset(planes, ranking);
      const auto errors = lanes_of(opaque_error);
      for (std::size_t lane = 0; lane < batch_blocks; ++lane) {
        batch[lane]->opaque_error = errors[lane];
      }
    }
    ranking.store();
  }
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(survey_bc7);

void bc7::survey(Searches searches, Survey kind, BlockAlpha alpha, int first, int last) {
  HWY_DYNAMIC_DISPATCH(survey_bc7)(searches, kind, alpha, first, last);
}

}  // namespace asset
#endif
