// Fits one line of a BC7 block: the endpoints of a subset, or those of a channel that stands apart.
//
// A ruler is laid along the texels' principal axis, and each texel takes the nearest of its marks.
// Least squares gives the endpoints for those indices, and the same sums give the error of any
// rounding of them. Later rulers are small shifts of the best endpoints so far.

#if defined(ASSET_BC7_LINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC7_LINE_INL
#undef ASSET_BC7_LINE_INL
#else
#define ASSET_BC7_LINE_INL
#endif

#include "pipeline/picture/blocks/bc7_batch-inl.hpp"
#include "pipeline/picture/blocks/bc7_format.hpp"

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

struct LineFormat {
  int endpoint_bits;  ///< Without the p-bit.
  bc7::PBits p_bits;
  int index_bits;
};

/// The values that a channel of an endpoint can have, with a given p-bit.
class EndpointGrid {
 public:
  HWY_INLINE EndpointGrid(const LineFormat& format, int p_bit) {
    const int extra = format.p_bits == bc7::PBits::none ? 0 : 1;
    const auto values = static_cast<float>(1 << (format.endpoint_bits + extra));
    const auto stride = static_cast<float>(1 << extra);
    const float widening = (256 + 256 / values) / values;  // Repeats the high bits below the rest.
    to_code_ = (values - 1) / 255 / stride;
    code_offset_ = -static_cast<float>(p_bit) / stride;
    last_code_ = values / stride - 1;
    to_value_ = widening * stride;
    value_offset_ = widening * static_cast<float>(p_bit);
  }

  /// The value of the code that lies `offset` above `value`, rounded down.
  [[nodiscard]] HWY_INLINE Reals snap(Reals value, float offset) const {
    const Reals code = hn::Floor(value * reals(to_code_) + reals(code_offset_ + offset));
    return hn::Floor(hn::Clamp(code, reals(0), reals(last_code_)) * reals(to_value_) +
                     reals(value_offset_));
  }

 private:
  float to_code_;
  float code_offset_;
  float last_code_;
  float to_value_;
  float value_offset_;
};

template <std::size_t Channels>
struct Line {
  Vector<Channels> first;  ///< As decoded, from 0 to 255.
  Vector<Channels> second;
};

/// The indices of the first and of the last 8 texels.
using IndexWords = std::array<Ints, 2>;

template <std::size_t Channels>
class LineFit {
 public:
  /// A texel of weight 0 is not of this line. `banned_p_bit` is -1 where both may be used.
  HWY_INLINE LineFit(const Plane* planes, const Plane& weights, const LineFormat& format,
                     Reals banned_p_bit)
      : planes_(planes),
        weights_(weights),
        format_(format),
        grids_{EndpointGrid(format, 0), EndpointGrid(format, 1)},
        last_index_(static_cast<float>((1 << format.index_bits) - 1)),
        banned_p_bit_(banned_p_bit) {}

  HWY_NOINLINE const Line<Channels>& run(const bc7::FitPlan& plan) {
    least_error_ = reals(1e30F);
    best_ = {zeros<Channels>(), zeros<Channels>()};
    project(principal_axis());
    Reals least = reals(1e9F);
    Reals most = reals(-1e9F);
    for (std::size_t i = 0; i < 16; ++i) {
      const Choice inside = weights_[i] > reals(0);
      least = hn::IfThenElse(inside, hn::Min(least, places_[i]), least);
      most = hn::IfThenElse(inside, hn::Max(most, places_[i]), most);
    }
    // The margin gives equal texels a middle index, where two endpoints can mix their colour.
    for (const Ruler& ruler : plan.starts) {
      try_ruler(ruler, least - reals(0.01F), most - least + reals(0.02F), plan.rounds_both_ways);
    }
    for (const Ruler& ruler : plan.shifts) {
      const Vector<Channels> axis = direction();
      project(axis);
      try_ruler(ruler, dot(best_.first, axis), hn::Max(dot(axis, axis), reals(1)),
                plan.rounds_both_ways);
    }
    return best_;
  }

  /// Adds the indices of this line's texels to `words`, and returns their exact error.
  HWY_NOINLINE Reals assign_indices(IndexWords& words) const {
    const Vector<Channels> axis = direction();
    const Reals scale = reals(last_index_) / hn::Max(dot(axis, axis), reals(1));
    const Reals offset = reals(0.5F) - dot(best_.first, axis) * scale;
    Reals error = reals(0);
    for (std::size_t half = 0; half < 2; ++half) {
      Ints word = ints(0);
      for (std::size_t i = 8 * half + 8; i-- > 8 * half;) {
        const Reals index = index_at(dot(texel(i), axis) * scale + offset);
        const Reals share = share_of(index);
        Vector<Channels> miss;
        for (std::size_t c = 0; c < Channels; ++c) {
          miss[c] = hn::Floor(best_.first[c] + reals(0.5F) + axis[c] * share) - planes_[c][i];
        }
        error = error + dot(miss, miss) * weights_[i];
        word = hn::ShiftLeftSame(word, format_.index_bits) |
               to_ints(hn::IfThenElseZero(weights_[i] > reals(0), index));
      }
      words[half] = words[half] | word;
    }
    return error;
  }

 private:
  [[nodiscard]] HWY_INLINE Vector<Channels> texel(std::size_t i) const {
    Vector<Channels> result;
    for (std::size_t c = 0; c < Channels; ++c) result[c] = planes_[c][i];
    return result;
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

  HWY_INLINE void project(const Vector<Channels>& axis) {
    for (std::size_t i = 0; i < 16; ++i) places_[i] = dot(texel(i), axis);
  }

  /// The direction in which the texels vary most. Also finds their total weight and their mean.
  HWY_INLINE Vector<Channels> principal_axis() {
    total_ = reals(0);
    Vector<Channels> sums = zeros<Channels>();
    std::array<Vector<Channels>, Channels> covariance;
    covariance.fill(zeros<Channels>());
    for (std::size_t i = 0; i < 16; ++i) {
      total_ = total_ + weights_[i];
      for (std::size_t a = 0; a < Channels; ++a) {
        const Reals weighted = planes_[a][i] * weights_[i];
        sums[a] = sums[a] + weighted;
        for (std::size_t b = 0; b <= a; ++b) {
          covariance[a][b] = covariance[a][b] + weighted * planes_[b][i];
        }
      }
    }
    for (std::size_t c = 0; c < Channels; ++c) mean_[c] = sums[c] / total_;
    if constexpr (Channels == 1) return {reals(1)};
    for (std::size_t a = 0; a < Channels; ++a) {
      for (std::size_t b = 0; b <= a; ++b) {
        covariance[b][a] = covariance[a][b] = covariance[a][b] - sums[a] * mean_[b];
      }
    }

    // Power iteration, from the row of the channel that varies most.
    Vector<Channels> axis = covariance[0];
    Reals most = covariance[0][0];
    for (std::size_t a = 1; a < Channels; ++a) {
      const Choice wider = covariance[a][a] > most;
      for (std::size_t c = 0; c < Channels; ++c) {
        axis[c] = hn::IfThenElse(wider, covariance[a][c], axis[c]);
      }
      most = hn::Max(most, covariance[a][a]);
    }
    const Reals shrink = reals(1) / hn::Max(most, reals(0.25F));
    for (int round = 0; round < 2; ++round) {
      const Vector<Channels> before = axis;
      for (std::size_t c = 0; c < Channels; ++c) axis[c] = dot(covariance[c], before);
    }
    for (Reals& part : axis) part = part * (shrink * shrink * shrink);
    return axis;
  }

  /// With f and s for a texel's shares of the first and second endpoint, the weighted sums of their
  /// products with each other, and with the texel less the mean.
  struct Sums {
    Reals ff;
    Reals fs;
    Reals ss;
    Vector<Channels> to_second;  ///< That for the first endpoint is its negative.
  };

  HWY_INLINE Sums sums_for(Reals scale, Reals offset) const {
    Reals s = reals(0);
    Reals ss = reals(0);
    Vector<Channels> to_second = zeros<Channels>();
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals share = share_of(index_at(places_[i] * scale + offset));
      const Reals weighted = share * weights_[i];
      s = s + weighted;
      ss = ss + weighted * share;
      for (std::size_t c = 0; c < Channels; ++c) {
        to_second[c] = to_second[c] + weighted * planes_[c][i];
      }
    }
    for (std::size_t c = 0; c < Channels; ++c) to_second[c] = to_second[c] - s * mean_[c];
    // Equal indices have no unique solution. A slight pull towards the mean picks one.
    const Reals pull = total_ * reals(1.0F / 16384);
    return {total_ - s - s + ss + pull, s - ss, ss + pull, to_second};
  }

  HWY_NOINLINE void try_ruler(const Ruler& ruler, Reals from, Reals length, bool both_ways) {
    const Reals scale = reals(last_index_ / (ruler.to - ruler.from)) / length;
    const Sums sums = sums_for(scale, reals(0.5F) - (from + length * reals(ruler.from)) * scale);
    const Reals over_ff = reals(1) / sums.ff;
    const Reals over_ss = reals(1) / sums.ss;
    const Reals reach = (sums.ff + sums.fs) / (sums.ff * sums.ss - sums.fs * sums.fs);
    Vector<Channels> ideal_first;
    for (std::size_t c = 0; c < Channels; ++c) {
      const Reals second =
          hn::Clamp(sums.to_second[c] * reach, hn::Neg(mean_[c]), reals(255) - mean_[c]);
      ideal_first[c] = mean_[c] - (sums.to_second[c] + sums.fs * second) * over_ff;
    }
    const int p_bits = format_.p_bits == bc7::PBits::none ? 1 : 2;
    for (int first_p = 0; first_p < p_bits; ++first_p) {
      for (int second_p = 0; second_p < p_bits; ++second_p) {
        if (format_.p_bits == bc7::PBits::per_subset && first_p != second_p) continue;
        try_rounding(sums, over_ss, ideal_first, first_p, second_p, both_ways);
      }
    }
  }

  /// The second endpoint is solved again for the rounded first, so that it makes up for it.
  HWY_INLINE void try_rounding(const Sums& sums, Reals over_ss, const Vector<Channels>& ideal_first,
                               int first_p, int second_p, bool both_ways) {
    Line<Channels> line;
    Reals error = reals(0);
    for (std::size_t c = 0; c < Channels; ++c) {
      const auto rounded = [&](float offset, Reals& first, Reals& second) HWY_ATTR {
        first = grids_[first_p].snap(ideal_first[c], offset);
        const Reals f = first - mean_[c];
        const Reals rest = sums.to_second[c] - sums.fs * f;
        second = grids_[second_p].snap(mean_[c] + rest * over_ss, 0.5F);
        const Reals s = second - mean_[c];
        return f * (sums.ff * f + (sums.to_second[c] + sums.to_second[c])) +
               s * (sums.ss * s - (rest + rest));
      };
      Reals least = rounded(both_ways ? 0 : 0.5F, line.first[c], line.second[c]);
      if (both_ways) {
        Reals first;
        Reals second;
        const Reals other = rounded(1, first, second);
        line.first[c] = hn::IfThenElse(other < least, first, line.first[c]);
        line.second[c] = hn::IfThenElse(other < least, second, line.second[c]);
        least = hn::Min(least, other);
      }
      error = error + least;
    }
    const Choice banned = hn::Or(banned_p_bit_ == reals(static_cast<float>(first_p)),
                                 banned_p_bit_ == reals(static_cast<float>(second_p)));
    const Choice better = hn::AndNot(banned, error < least_error_);
    least_error_ = hn::IfThenElse(better, error, least_error_);
    for (std::size_t c = 0; c < Channels; ++c) {
      best_.first[c] = hn::IfThenElse(better, line.first[c], best_.first[c]);
      best_.second[c] = hn::IfThenElse(better, line.second[c], best_.second[c]);
    }
  }

  const Plane* planes_;
  const Plane& weights_;
  LineFormat format_;
  std::array<EndpointGrid, 2> grids_;
  float last_index_;
  Reals banned_p_bit_;
  Reals total_;
  Vector<Channels> mean_;
  Plane places_;       ///< Along the axis of the rulers.
  Reals least_error_;  ///< Of `best_`, less the texels' own scatter and without the decoder's
                       ///< rounding.
  Line<Channels> best_;
};

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
