#pragma once

// Places the images of a map's tiles and objects. Each transform maps a tile's picture to the
// screen.

#include <asset/draw/transform.hpp>
#include <asset/iso/map_parts.hpp>
#include <limits>

namespace asset {

/// The top left of the box around a cell. The box of an oblique cell shares only its bottom left.
[[nodiscard]] Vec2 cell_box_origin(const Projection& projection, Point cell,
                                   std::int32_t height) noexcept;

/// `box_origin` is the `cell_box_origin` plus the layer's offset.
[[nodiscard]] Transform place_tile(const MapTile& tile, TileFlips flips, Vec2 box_origin,
                                   const Projection& projection) noexcept;
[[nodiscard]] Transform place_object(const MapObject& object, const MapTile& tile, Vec2 feet,
                                     const Projection& projection) noexcept;
/// Rounds halves up, as map editors do for images that are not scaled or rotated.
[[nodiscard]] Vec2 on_whole_pixels(Vec2 point) noexcept;

[[nodiscard]] RectF bounds_under(const Transform& placement, const RectF& rect) noexcept;

/// The cells that a wide picture stands on. The picture is cut into one strip per cell along its
/// two front walls, so that it sorts correctly against actors on all sides.
struct Footprint {
  Vec2 back_corner;
  Size cells;

  /// `placement` is at height 0. Snaps to the grid if that is within `snap` cells. Returns nothing
  /// for a picture that need not or cannot be cut.
  [[nodiscard]] static std::optional<Footprint> under(const MapTile& tile, Size cells,
                                                      const Transform& placement,
                                                      const Projection& projection,
                                                      float snap) noexcept;

  /// Calls `visit(cell's centre, left, right)` with each strip's range of screen x.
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
