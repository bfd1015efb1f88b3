// The endpoints of a BC7 line whose texels have their indices: least squares, and then rounding.

#if defined(ASSET_BC7_ROUND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSET_BC7_ROUND_INL
#undef ASSET_BC7_ROUND_INL
#else
#define ASSET_BC7_ROUND_INL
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
    code_offset_ = 0.5F - static_cast<float>(p_bit) / stride;
    last_code_ = values / stride - 1;
    to_value_ = widening * stride;
    value_offset_ = widening * static_cast<float>(p_bit);
  }

  /// The nearest of them.
  [[nodiscard]] HWY_INLINE Reals snap(Reals value) const {
    const Reals code = hn::Floor(value * reals(to_code_) + reals(code_offset_));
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

/// With f and s for a texel's shares of the first and second endpoint, the weighted sums of their
/// products.
struct ShareSums {
  Reals ff;
  Reals fs;
  Reals ss;
  Reals over_ff;
  Reals over_ss;
  Reals reach;  ///< Times `ChannelSums::to_second`, how far the second endpoint is from the mean.
};

/// From the sums of the weights, and of the weights times s and s squared.
HWY_INLINE ShareSums share_sums(Reals total, Reals s, Reals ss) {
  // Equal indices have no unique solution. A slight pull towards the mean picks one.
  const Reals pull = total * reals(1.0F / 16384);
  ShareSums sums;
  sums.ff = total - s - s + ss + pull;
  sums.fs = s - ss;
  sums.ss = ss + pull;
  sums.over_ff = reals(1) / sums.ff;
  sums.over_ss = reals(1) / sums.ss;
  sums.reach = (sums.ff + sums.fs) / (sums.ff * sums.ss - sums.fs * sums.fs);
  return sums;
}

struct ChannelSums {
  Reals mean;
  /// The weighted sum of s times the value less the mean. That for f is its negative.
  Reals to_second;
};

/// The best first endpoint, if the second must lie from 0 to 255.
HWY_INLINE Reals ideal_first(const ShareSums& shares, const ChannelSums& channel) {
  const Reals second =
      hn::Clamp(channel.to_second * shares.reach, hn::Neg(channel.mean), reals(255) - channel.mean);
  return channel.mean - (channel.to_second + shares.fs * second) * shares.over_ff;
}

/// One channel of two endpoints.
struct Ends {
  Reals first;
  Reals second;
  Reals error;  ///< Less the values' own scatter, and without the decoder's rounding.
};

/// Solves the second endpoint again for the rounded first, so that it makes up for that rounding.
HWY_INLINE Ends ends_from(Reals first, const EndpointGrid& second_grid, const ShareSums& shares,
                          const ChannelSums& channel) {
  const Reals f = first - channel.mean;
  const Reals rest = channel.to_second - shares.fs * f;
  const Reals second = second_grid.snap(channel.mean + rest * shares.over_ss);
  const Reals s = second - channel.mean;
  return {first, second,
          f * (shares.ff * f + (channel.to_second + channel.to_second)) +
              s * (shares.ss * s - (rest + rest))};
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
