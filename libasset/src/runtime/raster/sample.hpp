#pragma once

#include <array>
#include <asset/draw/draw_state.hpp>
#include <asset/image/image.hpp>

namespace asset::raster {

/// A buffer for part of one target row. Kernels fill whole vectors, so they may write past
/// the length that they are given.
inline constexpr int max_run = 256;
struct alignas(64) Run {
  std::array<Rgba, max_run> pixels;
};

/// A value along a run. Both parts must be finite.
struct Ramp {
  double first = 0;  ///< At the centre of the first pixel.
  double step = 0;
};

/// `u` and `v` are in texels. They are clamped to the texture, and for nearest sampling to
/// `within`.
void sample_run(const Image& texture, const Rect& within, Sampling sampling, Ramp u, Ramp v,
                int length, Run& run);

/// Multiplies the run by a colour whose red, green, blue and alpha go from 0 to 255.
void tint_run(const std::array<Ramp, 4>& color, int length, Run& run);

}  // namespace asset::raster
