#pragma once

#include <asset/iso/depth_table.hpp>
#include <bit>

namespace asset {

/// Clamps to the domain of the depth key. NaN becomes the lowest value.
[[nodiscard]] inline double clamp_to_domain(float coordinate) noexcept {
  constexpr double limit = max_world_coordinate;
  return coordinate >= -limit ? std::min<double>(coordinate, limit) : -limit;
}

/// The position's depth in sixteenths of a cell, which the key calls q.
[[nodiscard]] std::int32_t depth_sixteenths(Vec2 position, Orientation orientation) noexcept;

/// A footprint that reaches less than this far into a cell only touches it. Covers the rounding of
/// a position that was clamped to `wall - radius`.
inline constexpr float contact_tolerance = 1.0F / 1024;

/// Returns the cells that a square footprint overlaps, and at least the one at its centre.
[[nodiscard]] Rect cells_under(Vec2 position, float radius) noexcept;

/// Requires a `chunk_tiles` that is a power of two.
[[nodiscard]] inline Point chunk_of(Point cell, std::int32_t chunk_tiles) noexcept {
  const int shift = std::countr_zero(static_cast<std::uint32_t>(chunk_tiles));
  return {cell.x >> shift, cell.y >> shift};
}
[[nodiscard]] inline std::size_t index_in_chunk(Point cell, std::int32_t chunk_tiles) noexcept {
  const std::int32_t mask = chunk_tiles - 1;
  return static_cast<std::size_t>(cell.y & mask) * chunk_tiles + (cell.x & mask);
}

/// Returns the row-major index of a cell in `region`.
[[nodiscard]] inline std::size_t index_in(const Rect& region, Point cell) noexcept {
  return static_cast<std::size_t>(cell.y - region.y) * region.width + (cell.x - region.x);
}
[[nodiscard]] inline bool holds(const Rect& region, Point cell) noexcept {
  return cell.x >= region.x && cell.x < region.right() && cell.y >= region.y &&
         cell.y < region.bottom();
}

template <class Visit>
void for_each_cell(const Rect& region, Visit visit) {
  for (std::int32_t y = region.y; y < region.bottom(); ++y) {
    for (std::int32_t x = region.x; x < region.right(); ++x) visit(Point{x, y});
  }
}

[[nodiscard]] inline Rect cells_of_chunk(Point chunk, std::int32_t chunk_tiles) noexcept {
  return {chunk.x * chunk_tiles, chunk.y * chunk_tiles, chunk_tiles, chunk_tiles};
}
/// Requires a region of whole chunks.
[[nodiscard]] inline Rect chunks_of(const Rect& region, std::int32_t chunk_tiles) noexcept {
  return {region.x / chunk_tiles, region.y / chunk_tiles, region.width / chunk_tiles,
          region.height / chunk_tiles};
}

/// Returns the bounding box of both. An empty rectangle is ignored.
template <class Box>
[[nodiscard]] Box united(const Box& a, const Box& b) noexcept {
  if (!(a.width > 0 && a.height > 0)) return b;
  if (!(b.width > 0 && b.height > 0)) return a;
  const auto x = std::min(a.x, b.x);
  const auto y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

[[nodiscard]] inline bool overlap(const RectF& a, const RectF& b) noexcept {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
[[nodiscard]] inline RectF moved(const RectF& rect, Vec2 by) noexcept {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}
[[nodiscard]] inline Vec2 to_vec2(Size size) noexcept {
  return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

/// Returns the cells that such a table would cover. Fails as `DepthTable::create` does.
[[nodiscard]] Result<Rect> covered_region(const DepthTableOptions& options);

}  // namespace asset
