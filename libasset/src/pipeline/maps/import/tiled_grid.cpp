#include "pipeline/maps/import/tiled_grid.hpp"

#include "core/text.hpp"
#include "iso/cell_shape.hpp"
#include "iso/formats.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {

Result<TiledGrid> TiledGrid::of(XmlValue map) {
  const std::string orientation = map.text("orientation", "orthogonal");
  const bool is_square = orientation == "orthogonal" || orientation == "oblique";
  const bool staggered = orientation == "staggered" || orientation == "hexagonal";
  if (!is_square && !staggered && orientation != "isometric") {
    return Error(codes::orientation_unsupported, map.place(),
                 concat("the orientation ", in_quotes(orientation), " is unknown"));
  }
  TiledGrid grid;
  grid.infinite_ = map.boolean("infinite").value_or(false);
  map.require({"tilewidth", "tileheight"});
  if (!grid.infinite_) map.require({"width", "height"});
  const std::int32_t least = grid.infinite_ ? 0 : 1;
  const auto width = map.integer("width", least, 1 << 20);
  const auto height = map.integer("height", least, 1 << 20);
  const auto tile_width = map.integer("tilewidth", 1, max_tile_px);
  const auto tile_height = map.integer("tileheight", 1, max_tile_px);
  if (!tile_width || !tile_height || (!grid.infinite_ && (!width || !height)))
    return Error(codes::already_reported);
  grid.size_ = {width.value_or(0), height.value_or(0)};
  grid.stated_tile_ = {*tile_width, *tile_height};
  grid.projection_ = {is_square ? Orientation::orthogonal : Orientation::isometric,
                      grid.stated_tile_};
  if (staggered) grid.read_stagger(map, orientation == "hexagonal");
  if (orientation == "oblique") {
    grid.projection_.skew = {map.integer("skewx", -max_tile_px, max_tile_px).value_or(0),
                             map.integer("skewy", -max_tile_px, max_tile_px).value_or(0)};
  }
  if (cell_steps(grid.projection_).determinant() != 0) return grid;
  return Error(codes::orientation_unsupported, map.place(),
               "with this skew, the map's cells have no area", "change skewx or skewy");
}

void TiledGrid::read_stagger(XmlValue map, bool hexagonal) {
  constexpr std::string_view axes[] = {"y", "x"};
  constexpr std::string_view indices[] = {"odd", "even"};
  const bool by_column = map.choice("staggeraxis", axes) == 1U;
  editor_grid_ = {by_column ? StaggerAxis::x : StaggerAxis::y,
                  map.choice("staggerindex", indices) == 1U};
  if (hexagonal) {
    projection_.hex_axis = editor_grid_.axis;
    projection_.hex_side = map.integer("hexsidelength", 0, max_tile_px).value_or(0);
  }
  // Tiled rounds the slanted sides to whole pixels.
  const auto rounded = [](std::int32_t length, std::int32_t side) {
    const std::int32_t whole = (length - side) / 2 * 2 + side;
    return whole > 0 ? whole : 2;
  };
  projection_.tile = {rounded(stated_tile_.width, by_column ? projection_.hex_side : 0),
                      rounded(stated_tile_.height, by_column ? 0 : projection_.hex_side)};
}

MapCell TiledGrid::content(std::uint32_t bits) const {
  MapCell content = unpack_tile(bits);
  if (!projection_.is_hexagonal()) content.flips.turned_120 = false;
  return content;
}

Rect TiledGrid::cells(const Rect& tiled) const {
  Rect all;
  if (tiled.empty()) return all;
  // Of two neighbouring lines, either may reach further.
  for (const std::int32_t y : {tiled.y, tiled.y + 1, tiled.bottom() - 2, tiled.bottom() - 1}) {
    for (const std::int32_t x : {tiled.x, tiled.x + 1, tiled.right() - 2, tiled.right() - 1}) {
      if (holds(tiled, {x, y})) all = united(all, rect_at(cell({x, y}), {1, 1}));
    }
  }
  return all;
}

RectF TiledGrid::page(const Rect& tiled) const {
  const Vec2 start = to_vec2({tiled.x, tiled.y});
  const Vec2 count = to_vec2(tiled.size());
  if (!is_staggered()) {
    const std::array corners{projection_.to_screen(start), projection_.to_screen(start + count),
                             projection_.to_screen(start + Vec2{count.x, 0}),
                             projection_.to_screen(start + Vec2{0, count.y})};
    const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
  }
  const Vec2 tile = to_vec2(projection_.tile);
  const Vec2 half = projection_.to_screen({1, 0});  // From a line to the next, and its shift.
  const bool by_row = editor_grid_.axis == StaggerAxis::y;
  const Vec2 step{by_row ? tile.x : half.x, by_row ? half.y : tile.y};
  const Vec2 last = tile + (by_row ? Vec2{half.x, 0} : Vec2{0, half.y});
  return moved({start.x * step.x, start.y * step.y, (count.x - 1) * step.x + last.x,
                (count.y - 1) * step.y + last.y},
               picture_origin());
}

Vec2 TiledGrid::picture_origin() const {
  const Size tile = projection_.tile;
  if (is_diamond()) return {to_vec2(tile).x / -2 * static_cast<float>(size_.height), 0};
  if (!is_staggered()) return {};
  // The box of cell (0, 0) lies on whole pixels, and is itself shifted if the even lines are.
  const std::int32_t shifted = editor_grid_.even ? 1 : 0;
  if (editor_grid_.axis == StaggerAxis::x)
    return to_vec2({-tile.width / 2, -shifted * tile.height / 2});
  return to_vec2({-(1 + shifted) * tile.width / 2, (projection_.hex_side + 1) / 2});
}

Vec2 TiledGrid::position(Vec2 stated) const {
  return vector(is_diamond() ? stated : stated + picture_origin());
}

Vec2 TiledGrid::vector(Vec2 stated) const {
  if (is_staggered()) return projection_.to_world(stated);
  const Vec2 tile = to_vec2(projection_.tile);
  return {stated.x / (is_diamond() ? tile.y : tile.x), stated.y / tile.y};
}

}  // namespace asset
