#pragma once

// Where the pictures of a map's tiles and objects go. Each transform maps a tile's picture to the
// screen.

#include <asset/draw/transform.hpp>
#include <asset/iso/map_parts.hpp>
#include <limits>

namespace asset {

/// The top left of the box around a cell.
[[nodiscard]] Vec2 cell_box_origin(const Projection& projection, Point cell,
                                   std::int32_t height) noexcept;

/// `box_origin` is that of its cell, with the layer's offset.
[[nodiscard]] Transform place_tile(const MapTile& tile, TileFlips flips, Vec2 box_origin,
                                   const Projection& projection) noexcept;
[[nodiscard]] Transform place_object(const MapObject& object, const MapTile& tile,
                                     Vec2 feet) noexcept;
/// Editors put what is neither scaled nor turned on whole pixels, and round halves up.
[[nodiscard]] Vec2 on_whole_pixels(Vec2 point) noexcept;

[[nodiscard]] RectF bounds_under(const Transform& placement, const RectF& rect) noexcept;

/// The cells that a wide picture stands on. Cut into a strip for each cell along its two front
/// walls, the picture sorts rightly against whatever walks around it.
struct Footprint {
  Vec2 back_corner;
  Size cells;

  /// For a picture as it is placed at height 0. It snaps to the grid from within `snap` cells. None
  /// for a picture that need not or cannot be cut.
  [[nodiscard]] static std::optional<Footprint> under(const MapTile& tile, Size cells,
                                                      const Transform& placement,
                                                      const Projection& projection,
                                                      float snap) noexcept;

  /// Calls `visit(cell's centre, left, right)` with the columns of the screen that each strip has.
  template <class Visit>
  void for_each_strip(const Projection& projection, Visit visit) const {
    constexpr float far = std::numeric_limits<float>::infinity();
    const std::int32_t count = cells.width + cells.height - 1;
    float left = -far;
    for (std::int32_t i = 0; i < count; ++i) {
      const Point cell{std::min(i, cells.width - 1), std::min(cells.height - 1, count - 1 - i)};
      const Vec2 center = back_corner + cell_center(cell);
      const float beyond_center =
          i < cells.width - 1 ? 0 : static_cast<float>(projection.tile.width) / 2;
      const float right = i == count - 1 ? far : projection.to_screen(center).x + beyond_center;
      visit(center, left, right);
      left = right;
    }
  }
};

}  // namespace asset
