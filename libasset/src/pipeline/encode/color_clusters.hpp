#pragma once

#include <asset/image/image.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The quantiser's two kernels, and what they share.
namespace asset {

/// Opaque pixels, in an order that splitting changes.
struct ColorPoints {
  /// The kernels read whole groups of this many, so the arrays hold as many beyond `count`.
  static constexpr std::size_t group = 64;

  std::size_t count = 0;
  std::vector<std::int32_t> colors;     ///< Red in the low byte, and 0 in the high one.
  std::vector<std::int32_t> positions;  ///< Where each came from.
};

/// Reorders the points into at most `most` clusters of like colours, always halving the one that
/// varies most. Returns where each cluster ends, rising. Requires a point.
[[nodiscard]] std::vector<std::size_t> split_colors(ColorPoints& points, std::size_t most);

/// Sets each point's label to its nearest of at most 256 `centers`, the first of equally near ones.
/// Quick when neighbouring points are alike and the labels are nearly right already. Requires a
/// valid label for each element of `points.colors`.
void label_nearest(const ColorPoints& points, std::span<const std::int32_t> centers,
                   std::span<std::int32_t> labels);

}  // namespace asset
