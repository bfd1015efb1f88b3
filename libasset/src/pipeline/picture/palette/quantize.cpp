#include "pipeline/picture/palette/quantize.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "pipeline/picture/palette/color_clusters.hpp"

namespace asset {
namespace {

static_assert(std::endian::native == std::endian::little);

bool is_shown(Rgba pixel) { return pixel.a >= 128; }
std::int32_t packed_color(Rgba pixel) { return std::bit_cast<std::int32_t>(pixel) & 0xFFFFFF; }
Rgba opaque_color(std::int32_t color) { return std::bit_cast<Rgba>(color | 0xFF000000U); }

/// Adds each colour to the palette as it first appears. Fails if there are more than `most`.
bool index_exactly(std::span<const Rgba> pixels, std::size_t most, Quantized& result) {
  constexpr int slot_bits = 11;
  constexpr std::int32_t vacant = -1;
  std::array<std::int32_t, 1 << slot_bits> colors;
  std::array<std::uint8_t, 1 << slot_bits> entries;
  colors.fill(vacant);
  std::uint8_t* const indices = result.indices.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (!is_shown(pixels[i])) continue;
    const std::int32_t color = packed_color(pixels[i]);
    std::size_t slot = static_cast<std::uint32_t>(color) * 0x9E3779B1U >> (32 - slot_bits);
    while (colors[slot] != color && colors[slot] != vacant) slot = (slot + 1) % colors.size();
    if (colors[slot] == vacant) {
      if (result.palette.size() == most) return false;
      colors[slot] = color;
      entries[slot] = static_cast<std::uint8_t>(result.palette.size());
      result.palette.push_back(opaque_color(color));
    }
    indices[i] = entries[slot];
  }
  return true;
}

// Without an early exit, so that compilers use vectors.
bool are_all_shown(std::span<const Rgba> pixels) {
  std::uint32_t common = UINT32_MAX;
  for (const Rgba& pixel : pixels) common &= std::bit_cast<std::uint32_t>(pixel);
  return is_shown(std::bit_cast<Rgba>(common));
}

ColorPoints shown_points(std::span<const Rgba> pixels, bool all_shown) {
  const std::size_t room = pixels.size() + ColorPoints::group;
  ColorPoints points{pixels.size(), std::vector<std::int32_t>(room),
                     std::vector<std::int32_t>(room)};
  std::ranges::transform(pixels, points.colors.begin(), packed_color);
  std::iota(points.positions.begin(), points.positions.end(), 0);
  if (all_shown) return points;
  std::size_t count = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    points.colors[count] = points.colors[i];
    points.positions[count] = points.positions[i];
    count += is_shown(pixels[i]) ? 1 : 0;
  }
  points.count = count;
  return points;
}

/// Moves each centre to the mean of its cluster, and past it by `overshoot` times the way there. An
/// empty cluster keeps its centre.
void move_centers(std::span<const ColorTotals> totals, double overshoot,
                  std::span<std::int32_t> centers) {
  for (std::size_t i = 0; i < centers.size(); ++i) {
    const auto count = static_cast<double>(totals[i][3]);
    if (count == 0) continue;
    std::int32_t center = 0;
    for (int c = 0; c < 3; ++c) {
      const double mean = static_cast<double>(totals[i][c]) / count;
      const double goal = mean + overshoot * (mean - (centers[i] >> 8 * c & 0xFF));
      center |= std::clamp(static_cast<std::int32_t>(2 * goal + 1) / 2, 0, 255) << 8 * c;
    }
    centers[i] = center;
  }
}

/// The centres that k-means finds. Leaves the points in their clusters.
std::vector<std::int32_t> refine(const ColorPoints& points, ColorClusters& clusters,
                                 Effort effort) {
  std::vector<std::int32_t> centers(clusters.totals.size());
  move_centers(clusters.totals, 0, centers);
  const int passes = effort == Effort::fast ? 1 : effort == Effort::normal ? 10 : 32;
  const std::size_t negligible = effort == Effort::best ? 0 : points.count / 24;
  for (int left = passes - 1; left >= 0; --left) {
    const bool settled = move_to_nearest(points, centers, clusters) <= negligible;
    // Centres are whole numbers, and would stall half a step short of where they are drifting.
    move_centers(clusters.totals, settled || left < 2 ? 0 : 0.4, centers);
    if (settled) break;
  }
  return centers;
}

/// Splits by variance, then refines by k-means. The palette holds its transparent entry, if any.
void index_by_clusters(std::span<const Rgba> pixels, std::size_t most, Effort effort,
                       Quantized& result) {
  const std::size_t first_entry = result.palette.size();
  ColorPoints points = shown_points(pixels, first_entry == 0);
  ColorClusters clusters = split_colors(points, most - first_entry);
  for (const std::int32_t center : refine(points, clusters, effort)) {
    result.palette.push_back(opaque_color(center));
  }
  std::uint8_t* const indices = result.indices.data();
  const std::uint8_t* label = clusters.labels.data();
  for (const std::int32_t position : std::span(points.positions).first(points.count)) {
    indices[position] = static_cast<std::uint8_t>(first_entry + *label++);
  }
}

}  // namespace

Quantized quantize(std::span<const Rgba> pixels, int max_colors, Effort effort) {
  assert(max_colors >= 2 && max_colors <= 256 && pixels.size() <= INT32_MAX);
  const auto most = static_cast<std::size_t>(max_colors);
  const std::size_t transparent_entries = are_all_shown(pixels) ? 0 : 1;
  Quantized result{std::vector<Rgba>(transparent_entries),
                   std::vector<std::uint8_t>(pixels.size())};
  result.palette.reserve(most);
  if (index_exactly(pixels, most, result)) return result;
  result.palette.resize(transparent_entries);
  index_by_clusters(pixels, most, effort, result);
  return result;
}

}  // namespace asset
