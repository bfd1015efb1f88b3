#include "pipeline/encode/quantize.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "pipeline/encode/color_clusters.hpp"

namespace asset {
namespace {

static_assert(std::endian::native == std::endian::little);

bool is_shown(Rgba pixel) { return pixel.a >= 128; }
std::int32_t packed_color(Rgba pixel) { return std::bit_cast<std::int32_t>(pixel) & 0xFFFFFF; }
Rgba opaque_color(std::int32_t color) { return std::bit_cast<Rgba>(color | 0xFF000000U); }

/// Adds each colour to the palette as it first appears. Gives up when they are more than `most`.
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

ColorPoints shown_points(std::span<const Rgba> pixels) {
  ColorPoints points;
  points.colors.resize(pixels.size() + ColorPoints::group);
  points.positions.resize(points.colors.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    points.colors[count] = packed_color(pixels[i]);
    points.positions[count] = static_cast<std::int32_t>(i);
    count += is_shown(pixels[i]) ? 1 : 0;
  }
  points.count = count;
  return points;
}

/// Moves each centre to the mean of the points that have its label. Tells whether any moved.
bool move_centers(const ColorPoints& points, std::span<const std::int32_t> labels,
                  std::span<std::int32_t> centers) {
  std::array<std::array<std::uint64_t, 4>, 256> totals{};
  for (std::size_t i = 0; i < points.count; ++i) {
    auto& total = totals[labels[i]];
    const std::int32_t color = points.colors[i];
    total[0] += color & 0xFF;
    total[1] += color >> 8 & 0xFF;
    total[2] += color >> 16;
    total[3] += 1;
  }
  bool moved = false;
  for (std::size_t i = 0; i < centers.size(); ++i) {
    const std::uint64_t count = totals[i][3];
    if (count == 0) continue;
    std::int32_t mean = 0;
    for (int c = 0; c < 3; ++c) {
      mean |= static_cast<std::int32_t>((totals[i][c] + count / 2) / count) << 8 * c;
    }
    moved |= mean != centers[i];
    centers[i] = mean;
  }
  return moved;
}

/// Splits by variance, then refines by k-means.
void index_by_clusters(std::span<const Rgba> pixels, std::size_t most, Effort effort,
                       Quantized& result) {
  const std::size_t first_entry = result.palette.size();
  ColorPoints points = shown_points(pixels);
  const std::vector<std::size_t> ends = split_colors(points, most - first_entry);
  std::vector<std::int32_t> labels;
  labels.reserve(points.colors.size());
  for (std::size_t i = 0; i < ends.size(); ++i)
    labels.resize(ends[i], static_cast<std::int32_t>(i));
  labels.resize(points.colors.size(), labels.back());
  std::vector<std::int32_t> centers(ends.size());
  move_centers(points, labels, centers);

  const int passes = effort == Effort::fast ? 1 : effort == Effort::normal ? 2 : 12;
  for (int pass = 0; pass < passes; ++pass) {
    label_nearest(points, centers, labels);
    if (!move_centers(points, labels, centers)) break;
  }
  for (const std::int32_t center : centers) result.palette.push_back(opaque_color(center));
  std::uint8_t* const indices = result.indices.data();
  for (std::size_t i = 0; i < points.count; ++i) {
    indices[points.positions[i]] = static_cast<std::uint8_t>(first_entry + labels[i]);
  }
}

}  // namespace

Quantized quantize(std::span<const Rgba> pixels, int most_colors, Effort effort) {
  assert(most_colors >= 2 && most_colors <= 256 && pixels.size() <= INT32_MAX);
  const auto most = static_cast<std::size_t>(most_colors);
  const std::size_t transparent_entries = std::ranges::all_of(pixels, is_shown) ? 0 : 1;
  Quantized result{std::vector<Rgba>(transparent_entries),
                   std::vector<std::uint8_t>(pixels.size())};
  result.palette.reserve(most);
  if (index_exactly(pixels, most, result)) return result;
  result.palette.resize(transparent_entries);
  index_by_clusters(pixels, most, effort, result);
  return result;
}

}  // namespace asset
