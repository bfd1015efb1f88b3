// Fits one line of a BC7 block: the endpoints of a subset, or those of a channel that stands apart.
//
// A ruler is laid along the texels' principal axis, and each texel takes the nearest of its marks.
// Least squares gives the endpoints for those indices, and the same sums give the error of any
// rounding of them. Each further ruler cuts the texels a little differently.

#if defined(ASSET_BC7_LINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC7_LINE_INL
#undef ASSET_BC7_LINE_INL
#else
#define ASSET_BC7_LINE_INL
#endif

#include "pipeline/picture/blocks/bc7_round-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

template <std::size_t Channels>
struct Line {
  Vector<Channels> first;  ///< As decoded, from 0 to 255.
  Vector<Channels> second;
};

/// The indices of the first and of the last 8 texels.
using IndexWords = std::array<Ints, 2>;

/// Power iteration, from the row of the channel that varies most. The result's length is near 1,
/// or near 0 if nothing varies.
template <std::size_t Channels>
HWY_INLINE Vector<Channels> main_eigenvector(
    const std::array<Vector<Channels>, Channels>& covariance) {
  Vector<Channels> axis = covariance[0];
  Reals most = covariance[0][0];
  for (std::size_t a = 1; a < Channels; ++a) {
    const Choice wider = covariance[a][a] > most;
    for (std::size_t c = 0; c < Channels; ++c) {
      axis[c] = hn::IfThenElse(wider, covariance[a][c], axis[c]);
    }
    most = hn::Max(most, covariance[a][a]);
  }
  for (int round = 0; round < 2; ++round) {
    const Vector<Channels> before = axis;
    for (std::size_t c = 0; c < Channels; ++c) axis[c] = dot<Channels>(covariance[c], before);
  }
  const Reals shrink = reals(1) / hn::Max(most, reals(0.01F));
  for (Reals& part : axis) part = part * (shrink * shrink * shrink);
  return axis;
}

/// The first `Weighted` channels count by their texel's weight. One more, which is a straight
/// alpha, counts in full. A texel of weight 0 is not of this line.
template <std::size_t Channels, std::size_t Weighted = Channels>
class LineFit {
 public:
  /// `banned_p_bit` is -1 where both may be used.
  HWY_INLINE LineFit(const Plane* planes, const Plane& weights, const LineFormat& format,
                     Reals banned_p_bit)
      : banned_p_bit_(banned_p_bit),
        planes_(planes),
        weights_(weights),
        format_(format),
        grids_{EndpointGrid(format, 0), EndpointGrid(format, 1)},
        last_index_(static_cast<float>((1 << format.index_bits) - 1)) {}

  HWY_NOINLINE const Line<Channels>& run(bc7::Rulers rulers) {
    least_error_ = reals(1e30F);
    best_ = {zeros<Channels>(), zeros<Channels>()};
    const Vector<Channels> axis = principal_axis();
    project(mean_, axis);
    // Texels that are hardly seen do not stretch the rulers.
    const Reals faint = totals_[0] * reals(has_alpha ? 0 : 1.0F / 64);
    Reals least = reals(0);
    Reals most = reals(0);
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals place = hn::IfThenElseZero(weights_[i] > faint, places_[i]);
      least = hn::Min(least, place);
      most = hn::Max(most, place);
    }
    // The margin gives equal texels a middle index, where two endpoints can mix their colour.
    for (const bc7::Ruler& ruler : rulers) {
      try_ruler(ruler, least - reals(0.01F), most - least + reals(0.02F));
    }
    return best_;
  }

  /// Adds the indices of this line's texels to `words`, and returns their exact error. Writes their
  /// differences from the source to `misses`, for the channels that can be alpha.
  HWY_NOINLINE Reals assign_indices(IndexWords& words, Plane* misses) {
    const Vector<Channels> axis = direction();
    project(best_.first, axis);
    Reals error = reals(0);
    for (std::size_t half = 0; half < 2; ++half) {
      Ints word = ints(0);
      for (std::size_t i = 8 * half + 8; i-- > 8 * half;) {
        const Reals index = index_at(places_[i] * reals(last_index_) + reals(0.5F));
        const Reals share = share_of(index);
        Vector<Channels> miss;
        for (std::size_t c = 0; c < Channels; ++c) {
          miss[c] = hn::Floor(best_.first[c] + reals(0.5F) + axis[c] * share) - planes_[c][i];
        }
        if constexpr (Channels == 4) {
          misses[3][i] = hn::IfThenElse(is_inside(i), miss[3], misses[3][i]);
        } else {
          for (std::size_t c = 0; c < Channels; ++c) misses[c][i] = miss[c];
        }
        error = error + dot<Weighted>(miss, miss) * weights_[i];
        if constexpr (has_alpha) error = error + miss.back() * miss.back() * weight(i, 1);
        word = hn::ShiftLeftSame(word, format_.index_bits) |
               to_ints(hn::IfThenElseZero(is_inside(i), index));
      }
      words[half] |= word;
    }
    return error;
  }

 private:
  static constexpr bool has_alpha = Weighted < Channels;
  /// The weighted channels are group 0, and the other is group 1.
  static constexpr std::size_t groups = has_alpha ? 2 : 1;
  using Shares = std::array<ShareSums, groups>;
  using Sums = std::array<ChannelSums, Channels>;

  [[nodiscard]] HWY_INLINE Choice is_inside(std::size_t i) const { return weights_[i] > reals(0); }

  [[nodiscard]] HWY_INLINE Reals weight(std::size_t i, std::size_t group) const {
    return group == 0 ? weights_[i] : hn::IfThenElseZero(is_inside(i), reals(1));
  }

  [[nodiscard]] HWY_INLINE Vector<Channels> direction() const {
    Vector<Channels> axis;
    for (std::size_t c = 0; c < Channels; ++c) axis[c] = best_.second[c] - best_.first[c];
    return axis;
  }

  [[nodiscard]] HWY_INLINE Reals index_at(Reals place) const {
    return hn::Floor(hn::Clamp(place, reals(0), reals(last_index_)));
  }

  /// `bc7::index_weight`, as a fraction. Adding 1.5 times 2^17 rounds a float to 64ths.
  [[nodiscard]] HWY_INLINE Reals share_of(Reals index) const {
    return (index * reals(1 / last_index_) + reals(196608)) - reals(196608);
  }

  /// Finds each texel's nearest place on a line, from 0 at `from` to 1 at the end of `axis`.
  HWY_INLINE void project(const Vector<Channels> from, const Vector<Channels> axis) {
    const Reals start = dot<Weighted>(from, axis);
    const Reals length = dot<Weighted>(axis, axis) + reals(1e-6F);
    const Reals scale = reals(1) / length;
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals along = dot<Weighted>(texel_of<Weighted>(planes_, i), axis) - start;
      if constexpr (has_alpha) {
        const Reals rise = axis.back();
        places_[i] = (along * weights_[i] + (planes_[Weighted][i] - from.back()) * rise) /
                     (length * weights_[i] + rise * rise + reals(1e-9F));
      } else {
        places_[i] = along * scale;
      }
    }
  }

  /// The direction in which the texels vary most. Also finds their total weight and their mean.
  HWY_INLINE Vector<Channels> principal_axis() {
    Vector<groups> totals = zeros<groups>();
    Vector<Channels> sums = zeros<Channels>();
    std::array<Vector<Channels>, Channels> covariance;
    for (Vector<Channels>& row : covariance) row = zeros<Channels>();
    for (std::size_t i = 0; i < 16; ++i) {
      for (std::size_t g = 0; g < groups; ++g) totals[g] = totals[g] + weight(i, g);
      for (std::size_t a = 0; a < Channels; ++a) {
        const Reals weighted = planes_[a][i] * weight(i, a / Weighted);
        sums[a] = sums[a] + weighted;
        for (std::size_t b = a; b < Channels; ++b) {
          covariance[a][b] = covariance[a][b] + weighted * planes_[b][i];
        }
      }
    }
    totals_ = totals;
    for (std::size_t c = 0; c < Channels; ++c) mean_[c] = sums[c] / totals[c / Weighted];
    if constexpr (Channels == 1) return {reals(1)};
    for (std::size_t a = 0; a < Channels; ++a) {
      for (std::size_t b = a; b < Channels; ++b) {
        const bool mixed = a < Weighted && b == Weighted;
        const Reals sum = mixed ? dot<16>(planes_[b], weights_) : sums[b];
        covariance[b][a] = covariance[a][b] = covariance[a][b] - mean_[a] * sum;
      }
    }
    return main_eigenvector(covariance);
  }

  HWY_NOINLINE void try_ruler(const bc7::Ruler& ruler, Reals from, Reals length) {
    const Reals scale = reals(last_index_ + ruler.first_inset + ruler.second_inset) / length;
    const Reals offset = reals(0.5F - ruler.first_inset) - from * scale;
    Vector<groups> s = zeros<groups>();
    Vector<groups> ss = zeros<groups>();
    Vector<Channels> to_second = zeros<Channels>();
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals share = share_of(index_at(places_[i] * scale + offset));
      Vector<groups> weighted;
      for (std::size_t g = 0; g < groups; ++g) {
        weighted[g] = share * weight(i, g);
        s[g] = s[g] + weighted[g];
        ss[g] = ss[g] + weighted[g] * share;
      }
      for (std::size_t c = 0; c < Channels; ++c) {
        to_second[c] = to_second[c] + weighted[c / Weighted] * planes_[c][i];
      }
    }
    Shares shares;
    for (std::size_t g = 0; g < groups; ++g) shares[g] = share_sums(totals_[g], s[g], ss[g]);
    Sums sums;
    for (std::size_t c = 0; c < Channels; ++c) {
      sums[c] = {mean_[c], to_second[c] - s[c / Weighted] * mean_[c]};
    }
    try_roundings(shares, sums);
  }

  HWY_INLINE void try_roundings(const Shares& shares, const Sums& sums) {
    const int p_bits = format_.p_bits == bc7::PBits::none ? 1 : 2;
    std::array<Vector<Channels>, 2> firsts;
    for (std::size_t c = 0; c < Channels; ++c) {
      const Reals ideal = ideal_first(shares[c / Weighted], sums[c]);
      for (int p = 0; p < p_bits; ++p) firsts[p][c] = grids_[p].snap(ideal);
    }
    for (int first_p = 0; first_p < p_bits; ++first_p) {
      for (int second_p = 0; second_p < p_bits; ++second_p) {
        if (format_.p_bits == bc7::PBits::per_subset && first_p != second_p) continue;
        std::array<Ends, Channels> ends;
        for (std::size_t c = 0; c < Channels; ++c) {
          ends[c] = ends_from(firsts[first_p][c], grids_[second_p], shares[c / Weighted], sums[c]);
        }
        keep_if_better(ends, hn::Or(banned_p_bit_ == reals(static_cast<float>(first_p)),
                                    banned_p_bit_ == reals(static_cast<float>(second_p))));
      }
    }
  }

  HWY_INLINE void keep_if_better(const std::array<Ends, Channels>& ends, Choice banned) {
    Reals error = ends[0].error;
    for (std::size_t c = 1; c < Channels; ++c) error = error + ends[c].error;
    const Choice better = hn::AndNot(banned, error < least_error_);
    least_error_ = hn::IfThenElse(better, error, least_error_);
    for (std::size_t c = 0; c < Channels; ++c) {
      best_.first[c] = hn::IfThenElse(better, ends[c].first, best_.first[c]);
      best_.second[c] = hn::IfThenElse(better, ends[c].second, best_.second[c]);
    }
  }

  Reals banned_p_bit_;
  Vector<groups> totals_;
  Vector<Channels> mean_;
  Plane places_;  ///< Along the line of the rulers.
  Line<Channels> best_;
  Reals least_error_;
  const Plane* planes_;
  const Plane& weights_;
  LineFormat format_;
  std::array<EndpointGrid, 2> grids_;
  float last_index_;
};

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
