#pragma once

// Computes the z of tiles and actors for a drawing context. Only the order of the values is
// guaranteed. z - 1 and z + 1 are always free for attachments, such as a shadow.

#include <asset/iso/projection.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

enum class DepthOrder : std::uint8_t {
  occlusion,  ///< Gives the same picture as a depth buffer.
  row,        ///< By the depth key, which is wrong on stepped ground.
};

/// Anything with a free position on the map, such as a character.
struct Actor {
  static constexpr float default_radius = 0.25F;

  Vec2 position{};
  float radius = default_radius;  ///< Its footprint is a cell, scaled by twice this.
  std::int32_t height = 0;        ///< Of the ground that it stands on, also while it jumps.
  std::int32_t layer = 0;
  Vec2 feet{};     ///< Its position on the screen. Sorting does not read this.
  RectF covers{};  ///< The pixels that its sprite may cover.
  std::int64_t z = 0;
};

/// Returns a z below everything in the depth layer, and above everything in lower layers. The z of
/// `max_depth_layer + 1` is above every map.
[[nodiscard]] std::int64_t depth_layer_z(std::int32_t layer) noexcept;

/// Reuses its memory: it allocates only when it sorts more actors than ever before.
class DepthSorter {
 public:
  explicit DepthSorter(Orientation orientation = Orientation::isometric,
                       DepthOrder order = DepthOrder::occlusion) noexcept
      : DepthSorter(Projection{orientation}, order) {}
  /// A hexagonal map needs this form.
  explicit DepthSorter(const Projection& projection,
                       DepthOrder order = DepthOrder::occlusion) noexcept
      : projection_(projection), order_(order) {}

  void set_order(DepthOrder order) noexcept { order_ = order; }

  /// A tile is `flat` if no pixel of it is above its cell's top corner.
  [[nodiscard]] std::int64_t tile_z(Point cell, std::int32_t height, std::int32_t layer,
                                    bool flat) const noexcept;
  /// Sets each actor's z, and does not reorder the span. Pass all of a frame's actors at once, so
  /// that overlapping actors are ordered correctly.
  void assign_z(std::span<Actor> actors);

 private:
  struct Entry {
    std::int64_t q;      // Depth in sixteenths of a cell, plus the layer's z.
    std::int64_t place;  // Layer, diagonal and height.
    std::int64_t latest_place_so_far;
    RectF covers;
    std::uint32_t actor;
  };

  Projection projection_;
  DepthOrder order_;
  std::vector<Entry> entries_;
};

}  // namespace asset
