#include "pipeline/picture/pixels/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "image/image_ops.hpp"

namespace asset {
namespace {

/// The source pixels behind one target pixel, along one axis.
struct Taps {
  int first = 0;
  std::vector<float> weights;
};

Taps covered_area(std::int64_t target, std::int64_t from, std::int64_t to) {
  // In units of 1 / `to` source pixels, so that the edges are exact.
  const std::int64_t begin = target * from;
  const std::int64_t end = begin + from;
  Taps taps{static_cast<int>(begin / to)};
  for (std::int64_t pixel = taps.first; pixel * to < end; ++pixel) {
    const std::int64_t overlap = std::min(end, (pixel + 1) * to) - std::max(begin, pixel * to);
    taps.weights.push_back(static_cast<float>(overlap) / static_cast<float>(from));
  }
  return taps;
}

Taps catmull_rom(int target, int from, int to) {
  const double centre = (target + 0.5) * from / to - 0.5;
  const auto below = static_cast<int>(std::floor(centre));
  Taps taps{std::max(below - 1, 0)};
  taps.weights.resize(std::min(below + 2, from - 1) - taps.first + 1);
  for (int pixel = below - 1; pixel <= below + 2; ++pixel) {
    const double d = std::abs(centre - pixel);
    const double weight = d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
    taps.weights[std::clamp(pixel, 0, from - 1) - taps.first] += static_cast<float>(weight);
  }
  return taps;
}

std::vector<Taps> axis_taps(int from, int to) {
  std::vector<Taps> all(to);
  for (int target = 0; target < to; ++target) {
    all[target] = to <= from ? covered_area(target, from, to) : catmull_rom(target, from, to);
  }
  return all;
}

/// Red, green and blue times alpha, and alpha.
using Weighted = std::array<float, 4>;

void accumulate(Weighted& sum, const Weighted& value, float weight) {
  for (std::size_t channel = 0; channel < sum.size(); ++channel)
    sum[channel] += value[channel] * weight;
}

Weighted weighted(Rgba pixel) {
  const float alpha = pixel.a;
  const auto times_alpha = [&](float channel) { return channel * alpha; };
  return {times_alpha(pixel.r), times_alpha(pixel.g), times_alpha(pixel.b), alpha};
}

Rgba straight(const Weighted& sum) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0F, 255.0F)));
  };
  if (level(sum[3]) == 0) return {};
  return {level(sum[0] / sum[3]), level(sum[1] / sum[3]), level(sum[2] / sum[3]), level(sum[3])};
}

Image resample_smoothly(const Image& source, Size size) {
  const std::vector<Taps> across = axis_taps(source.width(), size.width);
  const std::vector<Taps> down = axis_taps(source.height(), size.height);
  Image target(size);
  std::vector<Weighted> blended_row;
  for (int y = 0; y < size.height; ++y) {
    blended_row.assign(source.width(), {});
    int source_y = down[y].first;
    for (const float weight : down[y].weights) {
      const auto row = source.row(source_y++);
      for (std::size_t x = 0; x < row.size(); ++x)
        accumulate(blended_row[x], weighted(row[x]), weight);
    }
    for (int x = 0; x < size.width; ++x) {
      Weighted sum{};
      int source_x = across[x].first;
      for (const float weight : across[x].weights) accumulate(sum, blended_row[source_x++], weight);
      target.at(x, y) = straight(sum);
    }
  }
  return target;
}

Image resample_nearest(const Image& source, Size size) {
  const auto under_centre = [](std::int64_t target, std::int64_t from, std::int64_t to) {
    return static_cast<int>((2 * target + 1) * from / (2 * to));
  };
  Image target(size);
  for (int y = 0; y < size.height; ++y) {
    const auto row = source.row(under_centre(y, source.height(), size.height));
    for (int x = 0; x < size.width; ++x)
      target.at(x, y) = row[under_centre(x, source.width(), size.width)];
  }
  return target;
}

}  // namespace

Result<Size> scaled_size(Size size, double factor) {
  const auto side = [&](std::int32_t length) {
    return std::max<std::int64_t>(1, std::llround(length * factor));
  };
  return checked_image_size(side(size.width), side(size.height));
}

Image resample(const Image& source, Size size, ResampleFilter filter) {
  return filter == ResampleFilter::nearest ? resample_nearest(source, size)
                                           : resample_smoothly(source, size);
}

}  // namespace asset
