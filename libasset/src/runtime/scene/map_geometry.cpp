#include "scene/map_geometry.hpp"

#include <cmath>

#include "draw/affine.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

// A picture of `size`, flipped, with its bottom left at the origin.
Transform flipped_picture(Vec2 size, TileFlips flips, const Projection& projection) {
  if (projection.is_hexagonal()) flips.transposed = false;
  const float across = flips.x ? -1 : 1;
  const float down = flips.y ? -1 : 1;
  const Vec2 extent = flips.transposed ? Vec2{size.y, size.x} : size;
  const Vec2 origin{flips.x ? extent.x : 0, flips.y ? 0 : -extent.y};
  if (flips.transposed) return {{0, down}, {across, 0}, origin};
  return {{across, 0}, {0, down}, origin};
}

float hexagon_turn_degrees(TileFlips flips, const Projection& projection) {
  if (!projection.is_hexagonal()) return 0;
  return (flips.transposed ? 60.0F : 0) + (flips.turned_120 ? 120.0F : 0);
}

// Turns a placed picture of `size` about its centre.
Transform turned_in_place(const Transform& placement, Vec2 size, float degrees) {
  const Vec2 center = affine::map_point(placement, size * 0.5F);
  Transform turned = Transform::rotation(degrees) *
                     Transform{placement.x_axis, placement.y_axis, placement.origin - center};
  turned.origin = turned.origin + center;
  return turned;
}

// Along a mirrored axis, an editor rounds halves the other way.
Vec2 whole_origin(Vec2 origin, TileFlips flips) {
  const Vec2 up = on_whole_pixels(origin);
  const Vec2 down = on_whole_pixels(origin * -1) * -1;
  return {flips.x ? down.x : up.x, flips.y ? down.y : up.y};
}

}  // namespace

Vec2 on_whole_pixels(Vec2 point) noexcept {
  // Converting to world units and back may turn 0.5 into slightly less.
  constexpr float half = 0.5F + 1.0F / 512;
  return {std::floor(point.x + half), std::floor(point.y + half)};
}

Vec2 cell_box_origin(const Projection& projection, Point cell, std::int32_t height) noexcept {
  const auto steps = static_cast<float>(height);
  const Vec2 tile = to_vec2(projection.tile);
  if (projection.orientation == Orientation::orthogonal)
    return projection.to_screen(to_vec2({cell.x, cell.y + 1}), steps) - Vec2{0, tile.y};
  const Vec2 origin = projection.to_screen(cell_center(cell), steps) - tile * 0.5F;
  return projection.is_hexagonal() ? on_whole_pixels(origin) : origin;
}

Transform place_tile(const MapTile& tile, TileFlips flips, Vec2 box_origin,
                     const Projection& projection) noexcept {
  Transform placement = flipped_picture(tile.size, flips, projection);
  const Vec2 bottom_left = box_origin + Vec2{0, static_cast<float>(projection.tile.height)};
  placement.origin = placement.origin + bottom_left + tile.offset;
  if (const float degrees = hexagon_turn_degrees(flips, projection); degrees != 0)
    return turned_in_place(placement, tile.size, degrees);
  placement.origin = whole_origin(placement.origin, flips);
  return placement;
}

Transform place_object(const MapObject& object, const MapTile& tile, Vec2 feet,
                       const Projection& projection) noexcept {
  const Vec2 scale{object.size.x / tile.size.x, object.size.y / tile.size.y};
  Transform placement = flipped_picture(object.size, object.flips, projection);
  placement.x_axis = placement.x_axis * scale.x;
  placement.y_axis = placement.y_axis * scale.y;
  placement.origin =
      placement.origin + Vec2{tile.offset.x * scale.x - object.anchor.x * object.size.x,
                              tile.offset.y * scale.y + (1 - object.anchor.y) * object.size.y};
  const float hexagon_degrees = hexagon_turn_degrees(object.flips, projection);
  if (hexagon_degrees != 0) placement = turned_in_place(placement, tile.size, hexagon_degrees);
  const bool turned = object.rotation_degrees != 0 || hexagon_degrees != 0;
  if (turned) placement = Transform::rotation(object.rotation_degrees) * placement;
  placement.origin = placement.origin + feet;
  if (!turned && scale == Vec2{1, 1})
    placement.origin = whole_origin(placement.origin, object.flips);
  return placement;
}

RectF bounds_under(const Transform& placement, const RectF& rect) noexcept {
  const Vec2 corner = affine::map_point(placement, {rect.x, rect.y});
  const Vec2 across = placement.x_axis * rect.width;
  const Vec2 down = placement.y_axis * rect.height;
  return {corner.x + std::min(across.x, 0.0F) + std::min(down.x, 0.0F),
          corner.y + std::min(across.y, 0.0F) + std::min(down.y, 0.0F),
          std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
}

std::optional<Footprint> Footprint::under(const MapTile& tile, Size cells,
                                          const Transform& placement, const Projection& projection,
                                          float snap) noexcept {
  const bool upright = placement.x_axis.y == 0 && placement.y_axis.x == 0 && placement.y_axis.y > 0;
  const bool diamond =
      projection.orientation == Orientation::isometric && !projection.is_hexagonal();
  if (cells.area() == 0 || !upright || !diamond) return {};
  // In a mirror, x and y change places.
  if (placement.x_axis.x < 0) std::swap(cells.width, cells.height);
  const Vec2 sides = to_vec2(cells);
  const float half_depth = (sides.x + sides.y) * static_cast<float>(projection.tile.height) / 4;
  const Vec2 center = projection.to_world(placement.apply(tile.base) - Vec2{0, half_depth});
  const auto snapped = [snap](float value) {
    return std::abs(value - std::round(value)) <= snap ? std::round(value) : value;
  };
  return Footprint{{snapped(center.x - sides.x / 2), snapped(center.y - sides.y / 2)}, cells};
}

}  // namespace asset
