#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <queue>

#include "pipeline/picture/palette/color_clusters.hpp"
#include "pipeline/picture/pixels/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/palette/color_split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "pipeline/picture/pixels/compress_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// Where a run keeps the sum of the products of two channels.
constexpr std::array<std::array<int, 3>, 3> product_slot{{{0, 1, 2}, {1, 3, 4}, {2, 4, 5}}};

/// A run of points, with the sums of their channels and of each product of two.
struct ColorRun {
  std::size_t begin;
  std::size_t end;
  std::array<std::int64_t, 3> sums;
  std::array<std::int64_t, 6> products;
};

/// A plane through a run's mean, across the direction in which the run varies most.
struct ColorCut {
  std::array<std::int32_t, 3> axis;
  std::int32_t limit;  ///< The mean's dot product with the axis, rounded down.
  std::int64_t error;  ///< The squared error along the axis, in sixteenths. 0 for one colour.
};

HWY_INLINE std::int32_t lane_sum(Ints values) {
  return hn::GetLane(hn::SumOfLanes(IntTag(), values));
}

HWY_INLINE ColorRun measure_run(const std::int32_t* colors, std::size_t begin, std::size_t end) {
  const IntTag d;
  ColorRun run{begin, end, {}, {}};
  constexpr std::size_t chunk = 1 << 15;  // This many products fit in 31 bits.
  for (std::size_t at = begin; at < end;) {
    std::array<Ints, 3> sums{ints(0), ints(0), ints(0)};
    std::array<Ints, 6> products{ints(0), ints(0), ints(0), ints(0), ints(0), ints(0)};
    for (const std::size_t stop = std::min(end, at + chunk); at < stop; at += hn::Lanes(d)) {
      const auto inside = hn::FirstN(d, std::min(stop - at, hn::Lanes(d)));
      const Ints color = hn::IfThenElseZero(inside, hn::LoadU(d, colors + at));
      const std::array channels{color & ints(0xFF), green_of(color), high_of(color)};
      for (int c = 0; c < 3; ++c) {
        sums[c] = sums[c] + channels[c];
        for (int other = c; other < 3; ++other) {
          Ints& product = products[product_slot[c][other]];
          product = product + pair_dot(channels[c], channels[other]);
        }
      }
    }
    for (int c = 0; c < 3; ++c) run.sums[c] += lane_sum(sums[c]);
    for (int slot = 0; slot < 6; ++slot) run.products[slot] += lane_sum(products[slot]);
  }
  return run;
}

/// Moves the run's points beyond the cut behind the others, keeping the order within both parts.
/// Returns where the second part begins.
HWY_INLINE std::size_t partition_run(ColorPoints& points, const ColorRun& run, const ColorCut& cut,
                                     std::int32_t* spare) {
  const IntTag d;
  std::int32_t* const colors = points.colors.data();
  std::int32_t* const positions = points.positions.data();
  std::int32_t* const spare_positions = spare + points.colors.size();
  // Whole vectors are stored, which may reach into the next run.
  const Ints next_colors = hn::LoadU(d, colors + run.end);
  const Ints next_positions = hn::LoadU(d, positions + run.end);
  const Ints red_blue = pair_of(ints(cut.axis[0]), ints(cut.axis[2]));
  const Ints green = low_of(ints(cut.axis[1]));
  const Ints limit = ints(cut.limit);
  std::size_t middle = run.begin;
  std::size_t moved = 0;
  for (std::size_t at = run.begin; at < run.end; at += hn::Lanes(d)) {
    const Ints color = hn::LoadU(d, colors + at);
    const Ints position = hn::LoadU(d, positions + at);
    const auto inside = hn::FirstN(d, std::min(run.end - at, hn::Lanes(d)));
    const Ints place = pair_dot(red_blue_of(color), red_blue) + pair_dot(green_of(color), green);
    const auto high = hn::And(inside, place > limit);
    const auto low = hn::AndNot(high, inside);
    store_chosen(color, low, colors + middle);
    store_chosen(position, low, positions + middle);
    store_chosen(color, high, spare + moved);
    store_chosen(position, high, spare_positions + moved);
    middle += hn::CountTrue(d, low);
    moved += hn::CountTrue(d, high);
  }
  for (std::size_t i = 0; i < moved; i += hn::Lanes(d)) {
    hn::StoreU(hn::LoadU(d, spare + i), d, colors + middle + i);
    hn::StoreU(hn::LoadU(d, spare_positions + i), d, positions + middle + i);
  }
  hn::StoreU(next_colors, d, colors + run.end);
  hn::StoreU(next_positions, d, positions + run.end);
  return middle;
}

HWY_INLINE ColorCut best_cut(const ColorRun& run) {
  using Triple = std::array<double, 3>;
  const auto count = static_cast<double>(run.end - run.begin);
  const Triple sums{static_cast<double>(run.sums[0]), static_cast<double>(run.sums[1]),
                    static_cast<double>(run.sums[2])};
  std::array<Triple, 3> scatter;
  for (int i = 0; i < 3; ++i) {
    const double mean = sums[i] / count;
    for (int j = 0; j < 3; ++j) {
      scatter[i][j] = static_cast<double>(run.products[product_slot[i][j]]) - mean * sums[j];
    }
  }
  int widest = scatter[1][1] > scatter[0][0] ? 1 : 0;
  widest = scatter[2][2] > scatter[widest][widest] ? 2 : widest;
  if (scatter[widest][widest] == 0)
    return {};  // Exact for equal values; any others give 1/2 or more.

  // Power iteration, from the row of the channel that varies most.
  const auto dot = [](const Triple& a, const Triple& b)
                       HWY_ATTR { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
  Triple before{};
  Triple axis = scatter[widest];
  for (int round = 0; round < 2; ++round) {
    before = axis;
    axis = {dot(scatter[0], before), dot(scatter[1], before), dot(scatter[2], before)};
  }
  ColorCut cut{{}, 0, static_cast<std::int64_t>(16 * dot(axis, before) / dot(before, before))};
  const double scale = 256 / std::max({std::abs(axis[0]), std::abs(axis[1]), std::abs(axis[2])});
  for (int c = 0; c < 3; ++c) axis[c] = cut.axis[c] = static_cast<std::int32_t>(axis[c] * scale);
  cut.limit = static_cast<std::int32_t>(std::floor(dot(axis, sums) / count));
  return cut;
}

std::vector<ColorRun> split_runs(ColorPoints& points, std::size_t most) {
  const auto spare = std::make_unique_for_overwrite<std::int32_t[]>(2 * points.colors.size());
  std::vector<ColorRun> runs;
  runs.reserve(most);
  runs.push_back(measure_run(points.colors.data(), 0, points.count));
  std::array<ColorCut, 256> cuts;
  std::priority_queue<std::int64_t>
      widest;  // A cut's error, with its run's number in the low byte.
  const auto enqueue = [&](std::size_t number) HWY_ATTR {
    const ColorCut& cut = cuts[number] = best_cut(runs[number]);
    if (cut.error > 0) widest.push(cut.error << 8 | static_cast<std::int64_t>(number));
  };
  enqueue(0);
  while (runs.size() < most && !widest.empty()) {
    const auto number = static_cast<std::size_t>(widest.top() & 0xFF);
    widest.pop();
    ColorRun& run = runs[number];
    const std::size_t middle = partition_run(points, run, cuts[number], spare.get());

    // Only the shorter part is measured; the other is what remains.
    const bool first_is_shorter = middle - run.begin < run.end - middle;
    const ColorRun part = measure_run(points.colors.data(), first_is_shorter ? run.begin : middle,
                                      first_is_shorter ? middle : run.end);
    (first_is_shorter ? run.begin : run.end) = middle;
    for (int c = 0; c < 3; ++c) run.sums[c] -= part.sums[c];
    for (int slot = 0; slot < 6; ++slot) run.products[slot] -= part.products[slot];
    runs.push_back(part);
    enqueue(number);
    enqueue(runs.size() - 1);
  }
  return runs;
}

ColorClusters split_points(ColorPoints& points, std::size_t most) {
  const std::vector<ColorRun> runs = split_runs(points, most);
  ColorClusters clusters{std::vector<std::uint8_t>(points.colors.size()), {}};
  clusters.totals.reserve(runs.size());
  for (const ColorRun& run : runs) {
    const auto count = static_cast<std::int64_t>(run.end - run.begin);
    std::fill_n(&clusters.labels[run.begin], count,
                static_cast<std::uint8_t>(clusters.totals.size()));
    clusters.totals.push_back({run.sums[0], run.sums[1], run.sums[2], count});
  }
  // Copies of the last point fill its group, and so do not widen the group's bounds.
  std::fill_n(&points.colors[points.count], ColorPoints::group, points.colors[points.count - 1]);
  std::fill_n(&clusters.labels[points.count], ColorPoints::group,
              clusters.labels[points.count - 1]);
  return clusters;
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(split_points);

ColorClusters split_colors(ColorPoints& points, std::size_t most) {
  return HWY_DYNAMIC_DISPATCH(split_points)(points, most);
}

}  // namespace asset
#endif
