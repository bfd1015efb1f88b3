#include "raster/sample.hpp"

#include <algorithm>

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

/// A ramp in floats, held between 0 and `most`. Each pixel's value comes from its own number and
/// not from its neighbour's, so the width of a vector cannot change it.
struct Walk {
  float first;
  float step;
  float most;

  Walk(double start, double stride, int limit)
      : first(static_cast<float>(std::clamp(start, -1e18, 1e18))),
        step(static_cast<float>(std::clamp(stride, -1e18, 1e18))),
        most(static_cast<float>(limit)) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats pixel) const {
    const FloatTag d;
    const Floats value = hn::Add(hn::Mul(pixel, hn::Set(d, step)), hn::Set(d, first));
    return hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, most));
  }
};

// The lowest texel that a run reaches. Counted from there, floats are as fine on a large texture as
// on a small one.
HWY_INLINE int lowest_texel(Ramp ramp, int length, int least, int most) {
  const double lowest = ramp.first + std::min(0.0, ramp.step * (length - 1));
  return static_cast<int>(std::clamp<double>(lowest, least, most));
}

/// Calls `step(x, the numbers of its pixels)` for whole vectors that cover [0, `length`).
template <class Step>
HWY_INLINE void for_each_whole_vector(int length, const Step& step) {
  const auto lanes = static_cast<int>(hn::Lanes(PixelTag()));
  Floats pixel = hn::Iota(FloatTag(), 0);
  for (int x = 0; x < length; x += lanes) {
    step(x, pixel);
    pixel = hn::Add(pixel, hn::Set(FloatTag(), static_cast<float>(lanes)));
  }
}

// How far `at` is past the texel `whole`, in 256ths.
HWY_INLINE Pixels weight_of(Floats at, Indices whole) {
  const Floats part = hn::Sub(at, hn::ConvertTo(FloatTag(), whole));
  return twice(
      hn::BitCast(PixelTag(), hn::ConvertTo(IndexTag(), hn::Mul(part, hn::Set(FloatTag(), 256)))));
}

void sample_texels(const Image& texture, const Rect& within, Sampling sampling, Ramp u, Ramp v,
                   int length, Run& run) {
  if (sampling == Sampling::bilinear) {
    // Weights are measured from the centres of texels, and rounded to the nearest.
    u.first += 1.0 / 512 - 0.5;
    v.first += 1.0 / 512 - 0.5;
  }
  const int left = lowest_texel(u, length, within.x, within.right() - 1);
  const int top = lowest_texel(v, length, within.y, within.bottom() - 1);
  const int last_column = within.right() - 1 - left;
  const int last_row = within.bottom() - 1 - top;
  const Walk across(u.first - left, u.step, last_column);
  const Walk down(v.first - top, v.step, last_row);

  const IndexTag d;
  const int stride = texture.width();
  const auto* texels = reinterpret_cast<const std::uint32_t*>(&texture.row(top)[left]);
  const auto fetch = [texels](Indices row, Indices column) HWY_ATTR {
    return hn::GatherIndex(PixelTag(), texels, hn::Add(row, column));
  };
  if (sampling == Sampling::nearest) {
    return for_each_whole_vector(length, [&](int x, Floats pixel) HWY_ATTR {
      const Indices row = hn::Mul(hn::ConvertTo(d, down.at(pixel)), hn::Set(d, stride));
      store_pixels(fetch(row, hn::ConvertTo(d, across.at(pixel))), &run.pixels[x]);
    });
  }
  for_each_whole_vector(length, [&](int x, Floats pixel) HWY_ATTR {
    const Floats at_x = across.at(pixel);
    const Floats at_y = down.at(pixel);
    const Indices column = hn::ConvertTo(d, at_x);
    const Indices line = hn::ConvertTo(d, at_y);
    const Indices row = hn::Mul(line, hn::Set(d, stride));
    const Indices next_column = hn::Min(hn::Add(column, hn::Set(d, 1)), hn::Set(d, last_column));
    const Indices next_row =
        hn::Min(hn::Add(row, hn::Set(d, stride)), hn::Set(d, last_row * stride));
    const Pixels above_left = fetch(row, column);
    const Pixels above_right = fetch(row, next_column);
    const Pixels below_left = fetch(next_row, column);
    const Pixels below_right = fetch(next_row, next_column);
    const Pixels weight_x = weight_of(at_x, column);
    const Pixels weight_y = weight_of(at_y, line);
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

HWY_EXPORT(sample_texels);
HWY_EXPORT(tint_texels);

void sample_run(const Image& texture, const Rect& within, Sampling sampling, Ramp u, Ramp v,
                int length, Run& run) {
  HWY_DYNAMIC_DISPATCH(sample_texels)(texture, within, sampling, u, v, length, run);
}

void tint_run(const std::array<Ramp, 4>& color, int length, Run& run) {
  HWY_DYNAMIC_DISPATCH(tint_texels)(color, length, run);
}

}  // namespace asset::raster
#endif
