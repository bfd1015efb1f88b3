#include "raster/light.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "raster/sample.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/light.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "raster/pixel_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::raster::HWY_NAMESPACE {

// The light of a row lies `weight` 256ths of the way from the row `above` to the one `below`.
void light_row(std::span<Rgba> row, const Rgba* above, const Rgba* below, std::uint32_t weight) {
  for_each_vector(static_cast<int>(row.size()), [=](auto d, int x) HWY_ATTR {
    const auto upper = load_pixels(d, above + x);
    const auto lower = load_pixels(d, below + x);
    const auto weights = as_weight(hn::Set(d, weight));
    const auto even = mix_halves(red_blue(upper), red_blue(lower), weights);
    const auto odd = mix_halves(high_bytes(upper), high_bytes(lower), weights);
    const auto keeping_alpha = hn::Or(odd, hn::Set(d, 0x00FF0000));
    store_pixels(times(load_pixels(d, &row[x]), even, keeping_alpha), &row[x]);
  });
}

}  // namespace asset::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset::raster {
namespace {

HWY_EXPORT(light_row);

void stretch_row(const Image& light, int y, int divisor, std::span<Rgba> stretched) {
  const auto width = static_cast<int>(stretched.size());
  Run run;
  for (int x = 0; x < width; x += max_run) {
    const int length = std::min(max_run, width - x);
    sample_run(light, light.bounds(), Sampling::bilinear, {(x + 0.5) / divisor, 1.0 / divisor},
               {y + 0.5, 0}, length, run);
    std::copy_n(run.pixels.begin(), length, &stretched[x]);
  }
}

}  // namespace

void multiply_by_light(Image& target, const Image& light, int divisor, std::vector<Rgba>& scratch) {
  const auto multiply = HWY_DYNAMIC_DISPATCH(light_row);
  if (divisor == 1) {
    for (int y = 0; y < target.height(); ++y) {
      multiply(target.row(y), light.row(y).data(), light.row(y).data(), 0);
    }
    return;
  }

  // Each row of light is stretched across once, and serves all the rows down to the next.
  const auto width = static_cast<std::size_t>(target.width());
  if (scratch.size() < 2 * width) scratch.resize(2 * width);
  std::span<Rgba> above(scratch.data(), width);
  std::span<Rgba> below(scratch.data() + width, width);
  stretch_row(light, 0, divisor, below);
  int row_above = -1;
  for (int y = 0; y < target.height(); ++y) {
    const double at = std::max(0.0, (y + 0.5) / divisor - 0.5 + 1.0 / 512);
    if (static_cast<int>(at) > row_above) {
      ++row_above;
      std::swap(above, below);
      stretch_row(light, row_above + 1, divisor, below);
    }
    multiply(target.row(y), above.data(), below.data(),
             static_cast<std::uint32_t>((at - row_above) * 256));
  }
}

}  // namespace asset::raster
#endif
