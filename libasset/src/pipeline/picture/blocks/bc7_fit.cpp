// Fits the lines of BC7 blocks whose mode and variant are chosen.

#include "pipeline/picture/blocks/bc7_kernels.hpp"
#include "pipeline/picture/pixels/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/blocks/bc7_fit.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "pipeline/picture/blocks/bc7_line-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {
namespace {

class BatchFit {
 public:
  HWY_INLINE BatchFit(const Batch& batch, BlockAlpha alpha, bc7::Rulers rulers)
      : batch_(batch),
        mode_(bc7::modes[bc7::mode_of(batch[0]->trial)]),
        rulers_(rulers),
        is_straight_(alpha != BlockAlpha::premultiplied) {
    load_planes(batch, planes_);
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals seen = is_straight_ ? visibility(planes_[3][i], alpha) : reals(1);
      color_weights_[i] = seen * seen;
      alphas_[i] = planes_[3][i];
      misses_[3][i] = reals(255) - planes_[3][i];  // As in the modes without alpha.
    }
    error_ = reals(0);
    endpoints_.fill(ints(0));
    color_indices_ = alpha_indices_ = {ints(0), ints(0)};
  }

  HWY_INLINE void run() {
    if (mode_.has_alpha_line()) {
      fit_color_and_alpha();
    } else if (mode_.alpha_bits == 0) {
      fit_subsets<3, 3>(reals(-1));
    } else if (is_straight_) {
      fit_subsets<4, 3>(banned_p_bit());
    } else {
      fit_subsets<4, 4>(banned_p_bit());
    }
    penalize_specks();
    keep_where_better();
  }

 private:
  /// Alpha 255 needs the p-bit 1, and alpha 0 the p-bit 0.
  [[nodiscard]] HWY_INLINE Reals banned_p_bit() const {
    Reals sum = reals(0);
    for (const Reals alpha : planes_[3]) sum = sum + alpha;
    return hn::IfThenElse(sum == reals(0), reals(1),
                          hn::IfThenZeroElse(sum == reals(16 * 255), reals(-1)));
  }

  template <std::size_t Channels, std::size_t Weighted = Channels>
  HWY_INLINE void fit_line(std::size_t subset, const Plane& weights, const LineFormat& format,
                           Reals banned_p_bit) {
    constexpr int first_channel = Channels == 1 ? 3 : 0;
    LineFit<Channels, Weighted> fit(&planes_[first_channel], weights, format, banned_p_bit);
    const Line<Channels>& line = fit.run(rulers_);
    error_ = error_ + fit.assign_indices(Channels == 1 ? alpha_indices_ : color_indices_,
                                         &misses_[first_channel]);
    for (int c = 0; c < int{Channels}; ++c) {
      const int shift = 8 * (first_channel + c);
      endpoints_[2 * subset] |= hn::ShiftLeftSame(to_ints(line.first[c]), shift);
      endpoints_[2 * subset + 1] |= hn::ShiftLeftSame(to_ints(line.second[c]), shift);
    }
  }

  template <std::size_t Channels, std::size_t Weighted>
  HWY_INLINE void fit_subsets(Reals banned_p_bit) {
    for (int subset = 0; subset < mode_.subsets; ++subset) {
      const Ints texels = ints_of(batch_, [&](const bc7::Search& search) {
        return bc7::partitions[mode_.subsets - 1][bc7::variant_of(search.trial)].texels[subset];
      });
      Plane weights;
      for (int i = 0; i < 16; ++i) {
        const Choice inside = hn::RebindMask(RealTag(), hn::TestBit(texels, ints(1 << i)));
        weights[i] = hn::IfThenElseZero(inside, color_weights_[i]);
      }
      fit_line<Channels, Weighted>(
          subset, weights, {mode_.color_bits, mode_.p_bits, mode_.index_bits}, banned_p_bit);
    }
  }

  HWY_INLINE void fit_color_and_alpha() {
    const Reals rotation = to_reals(ints_of(batch_, [&](const bc7::Search& search) {
      return mode_.rotation(bc7::variant_of(search.trial));
    }));
    // Where alpha is on the line of three channels, no texel of that line may weigh less.
    Plane weights;
    Plane apart_weights;
    for (std::size_t i = 0; i < 16; ++i) {
      const Reals alpha = planes_[3][i];
      for (std::size_t c = 0; c < 3; ++c) {
        const Choice swapped = rotation == reals(static_cast<float>(c + 1));
        planes_[3][i] = hn::IfThenElse(swapped, planes_[c][i], planes_[3][i]);
        planes_[c][i] = hn::IfThenElse(swapped, alpha, planes_[c][i]);
      }
      weights[i] = hn::IfThenElse(rotation == reals(0), color_weights_[i], reals(1));
      apart_weights[i] = hn::IfThenElse(rotation == reals(0), reals(1), color_weights_[i]);
    }
    fit_line<3>(0, weights, {mode_.color_bits, mode_.p_bits, color_index_bits()}, reals(-1));
    fit_line<1>(0, apart_weights, {mode_.alpha_bits, mode_.p_bits, alpha_index_bits()}, reals(-1));
    for (std::size_t c = 0; c < 3; ++c) {
      const Choice swapped = rotation == reals(static_cast<float>(c + 1));
      for (std::size_t i = 0; i < 16; ++i) {
        misses_[3][i] = hn::IfThenElse(swapped, misses_[c][i], misses_[3][i]);
      }
    }
  }

  HWY_INLINE void penalize_specks() {
    Reals worst = reals(0);
    for (std::size_t i = 0; i < 16; ++i) {
      const Choice empty_or_opaque = hn::Abs(alphas_[i] - reals(127.5F)) == reals(127.5F);
      worst = hn::Max(worst, hn::IfThenElseZero(empty_or_opaque, hn::Abs(misses_[3][i])));
    }
    error_ =
        error_ + hn::IfThenElseZero(worst > reals(bc7::max_alpha_miss), reals(bc7::speck_penalty));
  }

  [[nodiscard]] HWY_INLINE int color_index_bits() const {
    const bool swapped = mode_.swaps_indices(bc7::variant_of(batch_[0]->trial));
    return swapped ? mode_.second_index_bits : mode_.index_bits;
  }

  [[nodiscard]] HWY_INLINE int alpha_index_bits() const {
    return mode_.index_bits + mode_.second_index_bits - color_index_bits();
  }

  HWY_INLINE void keep_where_better() const {
    const auto errors = lanes_of(error_);
    std::array<PerLane<std::int32_t>, 6> endpoints;
    for (std::size_t i = 0; i < 6; ++i) endpoints[i] = lanes_of(endpoints_[i]);
    const std::array indices{lanes_of(color_indices_[0]), lanes_of(color_indices_[1]),
                             lanes_of(alpha_indices_[0]), lanes_of(alpha_indices_[1])};
    const std::array index_bits{color_index_bits(), alpha_index_bits()};
    for (std::size_t lane = 0; lane < batch_blocks; ++lane) {
      bc7::Search& search = *batch_[lane];
      const float error = errors[lane] + (mode_.alpha_bits > 0 ? 0 : search.opaque_error);
      if (error >= search.error) continue;
      search.error = error;
      search.best.mode = bc7::mode_of(search.trial);
      search.best.variant = bc7::variant_of(search.trial);
      for (std::size_t i = 0; i < 6; ++i) search.best.endpoints[i] = endpoints[i][lane];
      const auto joined = [&](std::size_t set) {
        const std::uint64_t low = static_cast<std::uint32_t>(indices[2 * set][lane]);
        const std::uint64_t high = static_cast<std::uint32_t>(indices[2 * set + 1][lane]);
        return low | high << 8 * index_bits[set];
      };
      search.best.color_indices = joined(0);
      search.best.alpha_indices = joined(1);
    }
  }

  Planes planes_;
  Planes misses_;  ///< Decoded less source. Once all lines are fitted, the last plane is alpha's.
  Plane alphas_;   ///< Never rotated.
  Plane color_weights_;
  Reals error_;
  std::array<Ints, 6> endpoints_;
  IndexWords color_indices_;
  IndexWords alpha_indices_;
  const Batch& batch_;
  const bc7::Mode& mode_;
  bc7::Rulers rulers_;
  bool is_straight_;
};

}  // namespace

void fit_bc7_trials(bc7::Searches searches, BlockAlpha alpha, bc7::Rulers rulers) {
  for (std::size_t at = 0; at < searches.size(); at += batch_blocks) {
    const Batch batch = batch_at(searches, at);
    BatchFit(batch, alpha, rulers).run();
  }
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(fit_bc7_trials);

void bc7::fit_trials(Searches searches, BlockAlpha alpha, Rulers rulers) {
  HWY_DYNAMIC_DISPATCH(fit_bc7_trials)(searches, alpha, rulers);
}

}  // namespace asset
#endif
