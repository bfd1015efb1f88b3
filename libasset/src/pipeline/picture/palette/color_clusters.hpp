#pragma once

#include <array>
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

/// The sums of a cluster's red, green and blue, and then the count of its points.
using ColorTotals = std::array<std::int64_t, 4>;

struct ColorClusters {
  std::vector<std::uint8_t> labels;  ///< The cluster of each element of `ColorPoints::colors`.
  std::vector<ColorTotals> totals;
};

/// Makes at most `most` clusters, up to 256, by always cutting the one that varies most at its
/// mean. Reorders the points so that similar colours are neighbours. Requires at least one point.
[[nodiscard]] ColorClusters split_colors(ColorPoints& points, std::size_t most);

/// Moves each point to the cluster whose centre is nearest, the first of equally near ones. Returns
/// how many moved. Fast when neighbouring points are alike and near their centres already.
std::size_t move_to_nearest(const ColorPoints& points, std::span<const std::int32_t> centers,
                            ColorClusters& clusters);

}  // namespace asset
