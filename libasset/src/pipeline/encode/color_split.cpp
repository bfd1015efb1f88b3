#include <algorithm>
#include <array>
#include <memory>
#include <queue>

#include "pipeline/encode/color_clusters.hpp"
#include "pipeline/encode/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/encode/color_split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "pipeline/encode/compress_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

/// A run of points, and for each channel the sums of their values and of their squares.
struct ColorRun {
  std::size_t begin;
  std::size_t end;
  std::array<std::int64_t, 3> sums;
  std::array<std::int64_t, 3> squares;
};

HWY_INLINE std::int32_t lane_sum(Ints values) {
  return hn::GetLane(hn::SumOfLanes(IntTag(), values));
}

HWY_INLINE ColorRun measure_run(const std::int32_t* colors, std::size_t begin, std::size_t end) {
  const IntTag d;
  ColorRun run{begin, end, {}, {}};
  constexpr std::size_t chunk = 1 << 15;  // So many squares fit in 31 bits.
  for (std::size_t at = begin; at < end;) {
    std::array<Ints, 3> sums{ints(0), ints(0), ints(0)};
    std::array<Ints, 3> squares = sums;
    for (const std::size_t stop = std::min(end, at + chunk); at < stop; at += hn::Lanes(d)) {
      const auto inside = hn::FirstN(d, std::min(stop - at, hn::Lanes(d)));
      const Ints color = hn::IfThenElseZero(inside, hn::LoadU(d, colors + at));
      const std::array channels{color & ints(0xFF), green_of(color), high_of(color)};
      for (int c = 0; c < 3; ++c) {
        sums[c] = sums[c] + channels[c];
        squares[c] = squares[c] + pair_dot(channels[c], channels[c]);
      }
    }
    for (int c = 0; c < 3; ++c) {
      run.sums[c] += lane_sum(sums[c]);
      run.squares[c] += lane_sum(squares[c]);
    }
  }
  return run;
}

/// Moves the run's points whose `channel` is above `limit` behind the others, keeping the order
/// within both parts. Returns where the second part begins.
HWY_INLINE std::size_t partition_run(ColorPoints& points, const ColorRun& run, int channel,
                                     std::int32_t limit, std::int32_t* spare) {
  const IntTag d;
  std::int32_t* const colors = points.colors.data();
  std::int32_t* const positions = points.positions.data();
  std::int32_t* const spare_positions = spare + points.colors.size();
  // Whole vectors are stored, which may reach into the next run.
  const Ints next_colors = hn::LoadU(d, colors + run.end);
  const Ints next_positions = hn::LoadU(d, positions + run.end);
  const Ints field = ints(0xFF << 8 * channel);
  const Ints most = ints(limit << 8 * channel);
  std::size_t middle = run.begin;
  std::size_t moved = 0;
  for (std::size_t at = run.begin; at < run.end; at += hn::Lanes(d)) {
    const Ints color = hn::LoadU(d, colors + at);
    const Ints position = hn::LoadU(d, positions + at);
    const auto inside = hn::FirstN(d, std::min(run.end - at, hn::Lanes(d)));
    const auto high = hn::And(inside, (color & field) > most);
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

/// The channel in which a run varies most, and the squared error there.
struct Spread {
  int channel;
  std::int64_t error;
};

HWY_INLINE Spread widest_spread(const ColorRun& run) {
  const auto count = static_cast<double>(run.end - run.begin);
  Spread widest{0, 0};
  for (int c = 0; c < 3; ++c) {
    const auto sum = static_cast<double>(run.sums[c]);
    // Exactly 0 for equal values, and at least 1 for any others.
    const auto error =
        static_cast<std::int64_t>((static_cast<double>(run.squares[c]) - sum / count * sum) * 4);
    if (error > widest.error) widest = {c, error};
  }
  return widest;
}

std::vector<ColorRun> split_runs(ColorPoints& points, std::size_t most) {
  const auto spare = std::make_unique_for_overwrite<std::int32_t[]>(2 * points.colors.size());
  std::vector<ColorRun> runs;
  runs.reserve(most);
  runs.push_back(measure_run(points.colors.data(), 0, points.count));
  // An entry is a run's error, then its number in 8 bits and its channel in 2.
  std::priority_queue<std::int64_t> widest;
  const auto enqueue = [&](std::size_t number) HWY_ATTR {
    const Spread spread = widest_spread(runs[number]);
    if (spread.error == 0) return;
    widest.push(spread.error << 10 | static_cast<std::int64_t>(number) << 2 | spread.channel);
  };
  enqueue(0);
  while (runs.size() < most && !widest.empty()) {
    const auto number = static_cast<std::size_t>(widest.top() >> 2 & 0xFF);
    const auto channel = static_cast<int>(widest.top() & 3);
    widest.pop();
    ColorRun& run = runs[number];
    const auto mean = static_cast<std::int32_t>(run.sums[channel] / (run.end - run.begin));
    const std::size_t middle = partition_run(points, run, channel, mean, spare.get());

    // Only the shorter part is measured; the other is what remains.
    const bool first_is_shorter = middle - run.begin < run.end - middle;
    const ColorRun part = measure_run(points.colors.data(), first_is_shorter ? run.begin : middle,
                                      first_is_shorter ? middle : run.end);
    (first_is_shorter ? run.begin : run.end) = middle;
    for (int c = 0; c < 3; ++c) {
      run.sums[c] -= part.sums[c];
      run.squares[c] -= part.squares[c];
    }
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
