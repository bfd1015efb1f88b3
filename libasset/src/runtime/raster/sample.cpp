#include "raster/sample.hpp"

#include <algorithm>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/sample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "raster/pixel_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::raster::HWY_NAMESPACE {

using FloatTag = hn::Rebind<float, PixelTag>;
using IndexTag = hn::Rebind<std::int32_t, PixelTag>;
using Floats = hn::Vec<FloatTag>;
using Indices = hn::Vec<IndexTag>;
using Pixels = hn::Vec<PixelTag>;

/// A ramp in floats, clamped to [0, `high`]. Each value is computed from the pixel's index and not
/// accumulated, so it does not depend on the vector width.
struct Walk {
  float first;
  float step;
  float high;

  Walk(double start, double stride, int limit)
      : first(static_cast<float>(std::clamp(start, -1e18, 1e18))),
        step(static_cast<float>(std::clamp(stride, -1e18, 1e18))),
        high(static_cast<float>(limit)) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats pixel) const {
    const FloatTag d;
    const Floats value = hn::Add(hn::Mul(pixel, hn::Set(d, step)), hn::Set(d, first));
    return hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, high));
  }
};

// The lowest texel that a run reaches. Coordinates relative to it keep their precision on a large
// texture.
HWY_INLINE int lowest_texel(Ramp ramp, int length, int low, int high) {
  const double lowest = ramp.first + std::min(0.0, ramp.step * (length - 1));
  return static_cast<int>(std::clamp<double>(lowest, low, high));
}

/// Calls `step(x, pixel indices)` for whole vectors that cover [0, `length`).
template <class Step>
HWY_INLINE void for_each_whole_vector(int length, const Step& step) {
  const auto lanes = static_cast<int>(hn::Lanes(PixelTag()));
  Floats pixel = hn::Iota(FloatTag(), 0);
  for (int x = 0; x < length; x += lanes) {
    step(x, pixel);
    pixel = hn::Add(pixel, hn::Set(FloatTag(), static_cast<float>(lanes)));
  }
}

/// Calls `step(x)` for every lane of those vectors.
template <class Step>
HWY_INLINE void for_each_whole_lane(int length, const Step& step) {
  const auto lanes = static_cast<int>(hn::Lanes(PixelTag()));
  for (int x = 0; x < length; x += lanes) {
    for (int lane = 0; lane < lanes; ++lane) step(x + lane);
  }
}

void sample_nearest(const Image& texture, const Rect& within, Ramp u, Ramp v, int length,
                    Run& run) {
  const int left = lowest_texel(u, length, within.x, within.right() - 1);
  const int top = lowest_texel(v, length, within.y, within.bottom() - 1);
  const Walk across(u.first - left, u.step, within.right() - 1 - left);
  const Walk down(v.first - top, v.step, within.bottom() - 1 - top);
  const IndexTag d;
  const Indices stride = hn::Set(d, texture.width());
  alignas(64) std::array<std::int32_t, max_run> places;
  for_each_whole_vector(length, [&](int x, Floats pixel) HWY_ATTR {
    const Indices row = hn::Mul(hn::ConvertTo(d, down.at(pixel)), stride);
    hn::Store(hn::Add(row, hn::ConvertTo(d, across.at(pixel))), d, &places[x]);
  });
  const Rgba* texels = &texture.row(top)[left];
  for_each_whole_lane(length, [&](int x) HWY_ATTR { run.pixels[x] = texels[places[x]]; });
}

/// One axis of bilinear sampling. Texels are read in pairs, so the last pair also serves the edge.
struct PairWalk {
  int lowest;
  int last_pair;
  Walk walk;

  // Weights are measured from the centres of texels, and rounded to the nearest 256th.
  static HWY_INLINE PairWalk along(Ramp ramp, int length, int side) {
    ramp.first += 1.0 / 512 - 0.5;
    const int last = std::max(0, side - 2);
    const int first = lowest_texel(ramp, length, 0, last);
    return {first, last - first, Walk(ramp.first - first, ramp.step, side - 1 - first)};
  }

  HWY_INLINE Indices pair_at(Floats pixel, std::uint32_t* weight) const {
    const IndexTag d;
    const Floats at = walk.at(pixel);
    const Indices pair = hn::Min(hn::ConvertTo(d, at), hn::Set(d, last_pair));
    const Floats share =
        hn::Mul(hn::Sub(at, hn::ConvertTo(FloatTag(), pair)), hn::Set(FloatTag(), 256));
    hn::Store(as_weight(hn::BitCast(PixelTag(), hn::ConvertTo(d, share))), PixelTag(), weight);
    return pair;
  }
};

// Three passes: where to read, the reading, and the mixing. Plain loads of two texels are faster
// than the processor's gathers.
void sample_bilinear(const Image& texture, Ramp u, Ramp v, int length, Run& run) {
  const int width = texture.width();
  const PairWalk across = PairWalk::along(u, length, width);
  const PairWalk down = PairWalk::along(v, length, texture.height());
  alignas(64) std::array<std::int32_t, max_run> places;
  alignas(64) std::array<std::uint32_t, max_run> weights_x;
  alignas(64) std::array<std::uint32_t, max_run> weights_y;
  for_each_whole_vector(length, [&](int x, Floats pixel) HWY_ATTR {
    const IndexTag d;
    const Indices row = hn::Mul(down.pair_at(pixel, &weights_y[x]), hn::Set(d, width));
    hn::Store(hn::Add(row, across.pair_at(pixel, &weights_x[x])), d, &places[x]);
  });

  alignas(64) std::array<Rgba, 2 * max_run> above;
  alignas(64) std::array<Rgba, 2 * max_run> below;
  const Rgba* upper = &texture.row(down.lowest)[across.lowest];
  const Rgba* lower = texture.height() > 1 ? upper + width : upper;
  if (width > 1) {
    for_each_whole_lane(length, [&](int x) HWY_ATTR {
      std::memcpy(&above[2 * x], upper + places[x], 2 * sizeof(Rgba));
      std::memcpy(&below[2 * x], lower + places[x], 2 * sizeof(Rgba));
    });
  } else {
    for_each_whole_lane(length, [&](int x) HWY_ATTR {
      std::fill_n(&above[2 * x], 2, upper[places[x]]);
      std::fill_n(&below[2 * x], 2, lower[places[x]]);
    });
  }

  for_each_whole_vector(length, [&](int x, Floats /*pixel*/) HWY_ATTR {
    const PixelTag d;
    Pixels above_left, above_right, below_left, below_right;
    load_pairs(d, &above[2 * x], above_left, above_right);
    load_pairs(d, &below[2 * x], below_left, below_right);
    const Pixels weight_x = hn::Load(d, &weights_x[x]);
    const Pixels weight_y = hn::Load(d, &weights_y[x]);
    const Pixels even =
        mix_halves(mix_halves(red_blue(above_left), red_blue(above_right), weight_x),
                   mix_halves(red_blue(below_left), red_blue(below_right), weight_x), weight_y);
    const Pixels odd =
        mix_halves(mix_halves(high_bytes(above_left), high_bytes(above_right), weight_x),
                   mix_halves(high_bytes(below_left), high_bytes(below_right), weight_x), weight_y);
    store_pixels(pixels_of(even, odd), &run.pixels[x]);
  });
}

void tint_texels(const std::array<Ramp, 4>& color, int length, Run& run) {
  const auto walk = [&](std::size_t i)
                        HWY_ATTR { return Walk(color[i].first + 0.5, color[i].step, 255); };
  const std::array walks{walk(0), walk(1), walk(2), walk(3)};
  for_each_whole_vector(length, [&](int x, Floats pixel) HWY_ATTR {
    const auto channel = [&](std::size_t i) HWY_ATTR {
      return hn::BitCast(PixelTag(), hn::ConvertTo(IndexTag(), walks[i].at(pixel)));
    };
    store_pixels(times(load_pixels(PixelTag(), &run.pixels[x]),
                       hn::Or(channel(0), hn::ShiftLeft<16>(channel(2))),
                       hn::Or(channel(1), hn::ShiftLeft<16>(channel(3)))),
                 &run.pixels[x]);
  });
}

}  // namespace asset::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset::raster {

HWY_EXPORT(sample_nearest);
HWY_EXPORT(sample_bilinear);
HWY_EXPORT(tint_texels);

void sample_run(const Image& texture, const Rect& within, Sampling sampling, Ramp u, Ramp v,
                int length, Run& run) {
  if (sampling == Sampling::nearest) {
    HWY_DYNAMIC_DISPATCH(sample_nearest)(texture, within, u, v, length, run);
  } else {
    HWY_DYNAMIC_DISPATCH(sample_bilinear)(texture, u, v, length, run);
  }
}

void tint_run(const std::array<Ramp, 4>& color, int length, Run& run) {
  HWY_DYNAMIC_DISPATCH(tint_texels)(color, length, run);
}

}  // namespace asset::raster
#endif
