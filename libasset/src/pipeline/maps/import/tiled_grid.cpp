#include "pipeline/maps/import/tiled_grid.hpp"

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {

Result<TiledGrid> TiledGrid::of(XmlValue map) {
  const std::string orientation = map.text("orientation", "orthogonal");
  TiledGrid grid;
  if (orientation == "isometric") {
    grid.layout_ = Layout::diamond;
  } else if (orientation == "staggered") {
    constexpr std::string_view axes[] = {"y", "x"};
    constexpr std::string_view indices[] = {"odd", "even"};
    const bool by_column = map.choice("staggeraxis", axes) == 1U;
    grid.layout_ = by_column ? Layout::staggered_columns : Layout::staggered_rows;
    grid.even_shifted_ = map.choice("staggerindex", indices) == 1U;
  } else if (orientation != "orthogonal") {
    return Error(codes::orientation_unsupported, map.place(),
                 concat("the map is ", orientation, ", which has no depth table"));
  }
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
  grid.projection_ = {
      grid.layout_ == Layout::square ? Orientation::orthogonal : Orientation::isometric,
      {*tile_width, *tile_height}};
  if (orientation == "staggered") {  // Tiled rounds half a tile down to whole pixels here.
    grid.projection_.tile = {std::max(2, *tile_width & ~1), std::max(2, *tile_height & ~1)};
  }
  return grid;
}

Point TiledGrid::cell(Point tiled) const {
  if (layout_ == Layout::square || layout_ == Layout::diamond) return tiled;
  const auto in_halves = [&](std::int32_t along, std::int32_t line) {
    return 2 * along + (even_shifted_ ? -(line & 1) : line & 1);
  };
  const bool by_row = layout_ == Layout::staggered_rows;
  const std::int32_t across = by_row ? in_halves(tiled.x, tiled.y) : tiled.x;
  const std::int32_t down = by_row ? tiled.y : in_halves(tiled.y, tiled.x);
  return {(down + across) / 2, (down - across) / 2};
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
  const Vec2 tile = to_vec2(projection_.tile);
  const Vec2 start = to_vec2({tiled.x, tiled.y});
  const Vec2 count = to_vec2(tiled.size());
  const auto in_tiles = [&](float x, float y, float width, float height) {
    return RectF{x * tile.x, y * tile.y, width * tile.x, height * tile.y};
  };
  if (layout_ == Layout::diamond) {
    const float side = (count.x + count.y) / 2;
    return in_tiles((start.x - start.y - count.y) / 2, (start.x + start.y) / 2, side, side);
  }
  if (layout_ == Layout::square) return in_tiles(start.x, start.y, count.x, count.y);
  return moved(layout_ == Layout::staggered_rows
                   ? in_tiles(start.x, start.y / 2, count.x + 0.5F, (count.y + 1) / 2)
                   : in_tiles(start.x / 2, start.y, (count.x + 1) / 2, count.y + 0.5F),
               picture_origin());
}

Vec2 TiledGrid::picture_origin() const {
  const Vec2 half = to_vec2(projection_.tile) * 0.5F;
  switch (layout_) {
    case Layout::diamond: return {-half.x * static_cast<float>(size_.height), 0};
    case Layout::staggered_rows: return {even_shifted_ ? -2 * half.x : -half.x, 0};
    case Layout::staggered_columns: return {-half.x, even_shifted_ ? -half.y : 0};
    default: return {};
  }
}

Vec2 TiledGrid::position(Vec2 stated) const {
  return vector(is_diamond() ? stated : stated + picture_origin());
}

Vec2 TiledGrid::vector(Vec2 stated) const {
  const auto unit = static_cast<float>(projection_.tile.height);
  return is_diamond() ? Vec2{stated.x / unit, stated.y / unit} : projection_.to_world(stated);
}

}  // namespace asset
