// Finds nearest colours a group of points at a time. No point's nearest centre is further than its
// current one, so only centres within that distance of the group's bounding box are tested.

#include <algorithm>
#include <array>

#include "pipeline/picture/palette/color_clusters.hpp"
#include "pipeline/picture/pixels/sized_targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/picture/palette/color_nearest.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "pipeline/picture/pixels/compress_lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

using Channels = std::array<Ints, 3>;
using PerCenter = std::array<std::int32_t, 256 + ColorPoints::group>;
using PerPoint = std::array<std::int32_t, ColorPoints::group>;

HWY_INLINE Ints load_labels(const std::uint8_t* labels) {
  return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), labels));
}

HWY_INLINE Channels channels_of(Ints colors) {
  return {colors & ints(0xFF), green_of(colors), high_of(colors)};
}

/// A point's rank for a centre is 256 (|centre|^2 - 2 point . centre) + the centre's number, so the
/// lowest rank is the nearest. The factor of 512 is shared out so that both sides fit 16 bits.
struct CenterTable {
  std::size_t count;
  std::array<PerCenter, 3> channels;
  PerCenter red_blue;  ///< Times 32, like green; the point supplies the factor 16.
  PerCenter green;
  PerCenter base;
};

HWY_INLINE void fill_table(std::span<const std::int32_t> centers, CenterTable& table) {
  table.count = centers.size();
  for (PerCenter& channel : table.channels) channel.fill(1 << 10);  // Too far to be a candidate.
  for (std::size_t i = 0; i < centers.size(); ++i) {
    const std::int32_t r = table.channels[0][i] = centers[i] & 0xFF;
    const std::int32_t g = table.channels[1][i] = centers[i] >> 8 & 0xFF;
    const std::int32_t b = table.channels[2][i] = centers[i] >> 16;
    table.red_blue[i] = (r | b << 16) * 32;
    table.green[i] = g * 32;
    table.base[i] = (r * r + g * g + b * b) * 256 + static_cast<std::int32_t>(i);
  }
}

/// Each the same in all lanes.
struct GroupBounds {
  Channels least;
  Channels most;
  Ints reach;  ///< The greatest squared distance from a point to its present centre.
};

HWY_INLINE GroupBounds bounds_of(const std::int32_t* colors, const std::uint8_t* labels,
                                 const std::int32_t* centers) {
  const IntTag d;
  GroupBounds bounds{{ints(255), ints(255), ints(255)}, {ints(0), ints(0), ints(0)}, ints(0)};
  for (std::size_t at = 0; at < ColorPoints::group; at += hn::Lanes(d)) {
    const Channels point = channels_of(hn::LoadU(d, colors + at));
    const Channels center = channels_of(hn::GatherIndex(d, centers, load_labels(labels + at)));
    Ints distance = ints(0);
    for (int c = 0; c < 3; ++c) {
      bounds.least[c] = hn::Min(bounds.least[c], point[c]);
      bounds.most[c] = hn::Max(bounds.most[c], point[c]);
      const Ints gap = hn::Abs(point[c] - center[c]);
      distance = distance + pair_dot(gap, gap);
    }
    bounds.reach = hn::Max(bounds.reach, distance);
  }
  for (int c = 0; c < 3; ++c) {
    bounds.least[c] = hn::MinOfLanes(d, bounds.least[c]);
    bounds.most[c] = hn::MaxOfLanes(d, bounds.most[c]);
  }
  bounds.reach = hn::MaxOfLanes(d, bounds.reach);
  return bounds;
}

/// Lists the centres within reach of the box, and returns how many they are.
HWY_INLINE std::size_t list_candidates(const CenterTable& table, const GroupBounds& bounds,
                                       PerCenter& candidates) {
  const IntTag d;
  std::size_t count = 0;
  Ints numbers = hn::Iota(d, 0);
  for (std::size_t at = 0; at < table.count; at += hn::Lanes(d)) {
    Ints distance = ints(0);
    for (int c = 0; c < 3; ++c) {
      const Ints value = hn::LoadU(d, &table.channels[c][at]);
      const Ints gap = hn::Max(value, bounds.least[c]) - hn::Min(value, bounds.most[c]);
      distance = distance + pair_dot(gap, gap);
    }
    const auto near = hn::Not(distance > bounds.reach);
    store_chosen(numbers, near, &candidates[count]);
    count += hn::CountTrue(d, near);
    numbers = numbers + ints(static_cast<std::int32_t>(hn::Lanes(d)));
  }
  return count;
}

HWY_INLINE void find_nearest(const CenterTable& table, std::span<const std::int32_t> candidates,
                             const std::int32_t* colors, PerPoint& nearest) {
  const IntTag d;
  constexpr std::size_t together = 4;  // Vectors that share the loads of a centre.
  for (std::size_t at = 0; at < ColorPoints::group; at += together * hn::Lanes(d)) {
    std::array<Ints, together> red_blue, green, rank;
    for (std::size_t v = 0; v < together; ++v) {
      const Ints color = hn::LoadU(d, colors + at + v * hn::Lanes(d));
      red_blue[v] = hn::ShiftLeft<4>(red_blue_of(color));
      green[v] = hn::ShiftLeft<4>(green_of(color));
      rank[v] = ints(INT32_MAX);
    }
    for (const std::int32_t i : candidates) {
      for (std::size_t v = 0; v < together; ++v) {
        rank[v] =
            hn::Min(rank[v], ints(table.base[i]) - pair_dot(red_blue[v], ints(table.red_blue[i])) -
                                 pair_dot(green[v], ints(table.green[i])));
      }
    }
    for (std::size_t v = 0; v < together; ++v) {
      hn::StoreU(rank[v] & ints(0xFF), d, &nearest[at + v * hn::Lanes(d)]);
    }
  }
}

/// Few points change their cluster, so the totals are corrected rather than summed again.
HWY_INLINE std::size_t move_points(const ColorPoints& points, std::size_t first,
                                   const PerPoint& nearest, ColorClusters& clusters) {
  const IntTag d;
  std::uint8_t* const labels = &clusters.labels[first];
  const Ints end = ints(static_cast<std::int32_t>(std::min(points.count - first, nearest.size())));
  PerPoint moving;
  std::size_t count = 0;
  for (std::size_t at = 0; at < nearest.size(); at += hn::Lanes(d)) {
    const Ints numbers = hn::Iota(d, 0) + ints(static_cast<std::int32_t>(at));
    const auto moves =
        hn::AndNot(load_labels(labels + at) == hn::LoadU(d, &nearest[at]), numbers < end);
    store_chosen(numbers, moves, &moving[count]);
    count += hn::CountTrue(d, moves);
  }
  for (const std::int32_t i : std::span(moving).first(count)) {
    const std::int32_t color = points.colors[first + i];
    const ColorTotals point{color & 0xFF, color >> 8 & 0xFF, color >> 16, 1};
    ColorTotals& from = clusters.totals[labels[i]];
    ColorTotals& to = clusters.totals[nearest[i]];
    for (std::size_t c = 0; c < point.size(); ++c) {
      from[c] -= point[c];
      to[c] += point[c];
    }
    labels[i] = static_cast<std::uint8_t>(nearest[i]);
  }
  return count;
}

std::size_t move_groups(const ColorPoints& points, std::span<const std::int32_t> centers,
                        ColorClusters& clusters) {
  CenterTable table;
  fill_table(centers, table);
  std::size_t moved = 0;
  for (std::size_t at = 0; at < points.count; at += ColorPoints::group) {
    const GroupBounds bounds = bounds_of(&points.colors[at], &clusters.labels[at], centers.data());
    PerCenter candidates;
    const std::size_t count = list_candidates(table, bounds, candidates);
    if (count == 1) continue;  // All the points have that centre already.
    PerPoint nearest;
    find_nearest(table, std::span(candidates).first(count), &points.colors[at], nearest);
    moved += move_points(points, at, nearest, clusters);
  }
  return moved;
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {

HWY_EXPORT(move_groups);

std::size_t move_to_nearest(const ColorPoints& points, std::span<const std::int32_t> centers,
                            ColorClusters& clusters) {
  return HWY_DYNAMIC_DISPATCH(move_groups)(points, centers, clusters);
}

}  // namespace asset
#endif
