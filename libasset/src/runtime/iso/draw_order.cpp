#include <asset/iso/draw_order.hpp>

#include "core/merge_sort.hpp"
#include "iso/cell_shape.hpp"

namespace asset {
namespace {

// The bit fields of a z, highest first: layer, diagonal, height, standing or flat, depth q relative
// to the diagonal, and two bits for the game's use.
constexpr int q_shift = 2;
constexpr int standing_shift = q_shift + 12;
constexpr int height_shift = standing_shift + 1;
constexpr int diagonal_shift = height_shift + 12;
constexpr int layer_shift = diagonal_shift + 17;
constexpr std::int64_t between_free_values = 2;

// A signed value as a field of `bits` bits.
std::int64_t biased(std::int64_t value, int bits) {
  const std::int64_t half = std::int64_t{1} << (bits - 1);
  return std::clamp(value, -half, half - 1) + half;
}

std::int64_t z_of_layer(std::int32_t layer) {
  return depth_layer_z(std::min(layer, max_depth_layer));
}

std::int64_t z_of_place(std::int32_t layer, std::int64_t diagonal, std::int32_t height) {
  return z_of_layer(layer) | biased(diagonal, 17) << diagonal_shift |
         biased(height, 12) << height_shift;
}

std::int64_t z_within(std::int64_t place, bool standing, std::int64_t q) {
  const std::int64_t diagonal = (place >> diagonal_shift & ((1 << 17) - 1)) - (1 << 16);
  return place | std::int64_t{standing} << standing_shift |
         biased(q - 16 * diagonal, 12) << q_shift | between_free_values;
}

std::int64_t z_of_row(std::uint32_t key, std::int32_t layer, bool standing) {
  const std::int64_t row = key & ((1U << 22) - 1);
  return z_of_layer(layer) | row << (q_shift + 1) | std::int64_t{standing} << q_shift |
         between_free_values;
}

std::int64_t diagonal_of(Point cell, Orientation orientation) {
  return orientation == Orientation::isometric ? std::int64_t{cell.x} + cell.y : cell.y;
}

// That of the nearest cell under the footprint, so that no ground is drawn over the feet.
std::int64_t front_diagonal(const Actor& actor, const Projection& projection) {
  if (!projection.is_hexagonal()) {
    const Rect under = cells_under(actor.position, actor.radius);
    return diagonal_of({under.right() - 1, under.bottom() - 1}, projection.orientation);
  }
  constexpr float max_radius = 16;  // Bounds the time.
  const Point own = projection.cell_at(actor.position);
  std::int64_t front = diagonal_of(own, projection.orientation);
  for_each_hexagon_under(
      projection, cells_under(actor.position, 2 * max_radius), actor.position, actor.radius,
      [&](Point cell) { front = std::max(front, diagonal_of(cell, projection.orientation)); });
  return front;
}

}  // namespace

std::int64_t depth_layer_z(std::int32_t layer) noexcept {
  return std::clamp(layer, -max_depth_layer, max_depth_layer + 1) *
         (std::int64_t{1} << layer_shift);
}

std::int64_t DepthSorter::tile_z(Point cell, std::int32_t height, std::int32_t layer,
                                 bool flat) const noexcept {
  if (order_ == DepthOrder::row)
    return z_of_row(depth_key(cell_center(cell), height, layer, projection_.orientation), layer,
                    !flat);
  const std::int64_t diagonal = diagonal_of(cell, projection_.orientation);
  const std::int64_t q =
      16 * diagonal + (projection_.orientation == Orientation::isometric ? 16 : 8);
  return z_within(z_of_place(layer, diagonal, height), !flat, q);
}

void DepthSorter::assign_z(std::span<Actor> actors) {
  if (order_ == DepthOrder::row) {
    for (Actor& actor : actors) {
      const std::uint32_t key =
          depth_key(actor.position, actor.height, actor.layer, projection_.orientation);
      actor.z = z_of_row(key, actor.layer, true);
    }
    return;
  }

  entries_.clear();
  for (const Actor& actor : actors) {
    entries_.push_back(
        {z_of_layer(actor.layer) + depth_sixteenths(actor.position, projection_.orientation),
         z_of_place(actor.layer, front_diagonal(actor, projection_), actor.height), 0, actor.covers,
         static_cast<std::uint32_t>(entries_.size())});
  }
  merge_sort(entries_, [](const Entry& a, const Entry& b) { return a.q < b.q; });
  // An actor must not be drawn under one behind it. Only the last diagonal or two need checking.
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    for (std::size_t j = i; j-- > 0 && entries_[j].latest_place_so_far > entry.place;) {
      if (entries_[j].place > entry.place && overlap(entries_[j].covers, entry.covers))
        entry.place = entries_[j].place;
    }
    entry.latest_place_so_far =
        i == 0 ? entry.place : std::max(entry.place, entries_[i - 1].latest_place_so_far);
    Actor& actor = actors[entry.actor];
    actor.z = z_within(entry.place, true, entry.q - z_of_layer(actor.layer));
  }
}

}  // namespace asset
