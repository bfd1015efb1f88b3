#include "scene/map_tiles.hpp"

#include <cmath>

#include "iso/cell_shape.hpp"
#include "scene/map_geometry.hpp"

namespace asset {
namespace {

// Both ends included.
struct CellRange {
  std::int32_t first;
  std::int32_t last;
};

CellRange whole_numbers_in(double low, double high) {
  constexpr double limit = 4.0 * max_world_coordinate;
  if (!(low <= high)) return {0, -1};
  return {static_cast<std::int32_t>(std::clamp(std::floor(low), -limit, limit)),
          static_cast<std::int32_t>(std::clamp(std::ceil(high), -limit, limit))};
}

// Draws a layer diagonal by diagonal, so that tiles with equal z keep the map editor's order.
class TileLayerDrawer {
 public:
  TileLayerDrawer(DrawContext& context, const LayerPass& pass, const DepthSorter& sorter,
                  std::span<const Actor> actors)
      : context_(context),
        pass_(pass),
        sorter_(sorter),
        actors_(actors),
        layer_(pass.layer()),
        projection_(pass.map.info.projection),
        ground_(*pass.ground()),
        cells_(pass.map.contents[pass.index].cells),
        diamond_(projection_.orientation == Orientation::isometric) {
    const RenderOrder order = diamond_ ? RenderOrder::right_down : pass.map.info.render_order;
    leftward_ = order == RenderOrder::left_down || order == RenderOrder::left_up;
    upward_ = (order == RenderOrder::right_up || order == RenderOrder::left_up) && pass.alone &&
              std::none_of(actors.begin(), actors.end(),
                           [&](const Actor& actor) { return actor.layer == layer_.depth_layer; });
  }

  void draw(const RectF& reach) {
    const RectF view = moved(pass_.visible, layer_.offset * -1);
    const CellSteps steps = cell_steps(projection_);
    const double step = projection_.tile.height / 2.0;
    // Where the corner (x, y) of a visible cell may be on the screen, at height 0.
    const RectF from_corner = moved(reach, cell_box_origin(projection_, {}, 0));
    const double left = view.x - from_corner.x - from_corner.width;
    const double right = view.x + view.width - from_corner.x;
    const double top = view.y - from_corner.y - from_corner.height +
                       step * (ground_.lowest_bound() + cells_.lowest_offset());
    const double bottom = view.y + view.height - from_corner.y +
                          step * (ground_.highest_bound() + cells_.highest_offset());
    const std::array corners{steps.to_world({left, top}), steps.to_world({right, top}),
                             steps.to_world({left, bottom}), steps.to_world({right, bottom})};
    const auto [min_x, max_x] =
        std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
    const auto [min_y, max_y] =
        std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});

    const Rect all = ground_.covered();
    const CellRange rows = diamond_ ? whole_numbers_in(top / steps.x.y, bottom / steps.x.y)
                                    : whole_numbers_in(min_y, max_y);
    const std::int32_t last = std::min(rows.last, all.bottom() + (diamond_ ? all.right() : 0) - 1);
    for (std::int32_t row = std::max(rows.first, all.y + (diamond_ ? all.x : 0)); row <= last;
         ++row) {
      CellRange columns =
          diamond_ ? whole_numbers_in((left / steps.x.x + row) / 2, (right / steps.x.x + row) / 2)
                   : whole_numbers_in(min_x, max_x);
      columns = {std::max({columns.first, all.x, diamond_ ? row - all.bottom() + 1 : all.x}),
                 std::min({columns.last, all.right() - 1, diamond_ ? row - all.y : all.right()})};
      draw_diagonal(row, columns);
    }
  }

 private:
  void draw_diagonal(std::int32_t diagonal, CellRange columns) {
    const std::int32_t side = pass_.map.info.chunk_tiles;
    standing_so_far_ = {};
    for (std::int32_t done = 0, count = columns.last - columns.first + 1; done < count;) {
      const std::int32_t x = leftward_ ? columns.last - done : columns.first + done;
      Point cell{x, diamond_ ? diagonal - x : diagonal};
      const std::int32_t in_chunk =
          std::min({leftward_ ? (x & (side - 1)) + 1 : side - (x & (side - 1)),
                    diamond_ ? (cell.y & (side - 1)) + 1 : side, count - done});
      done += in_chunk;
      const MapCell* chunk = cells_.chunk_around(cell);
      for (std::int32_t i = 0; chunk != nullptr && i < in_chunk; ++i) {
        const MapCell content = chunk[index_in_chunk(cell, side)];
        if (content.tile != 0) draw_cell(cell, content);
        cell = {cell.x + (leftward_ ? -1 : 1), cell.y - (diamond_ ? 1 : 0)};
      }
    }
  }

  void draw_cell(Point cell, MapCell content) {
    const MapArt::Entry& art = pass_.art.of(content.tile);
    const MapTile& tile = pass_.map.tiles[art.tile];
    const std::int32_t height = ground_.height_at(cell) + content.height_offset;
    const Vec2 box = cell_box_origin(projection_, cell, height) + layer_.offset;
    const Transform placement = place_tile(tile, content.flips, box, projection_);
    const RectF covers = bounds_under(placement, tile.visible);
    if (!overlap(covers, pass_.visible)) return;
    const TileFrame& frame = art.frame_at(pass_.time_us);
    if (tile.footprint.area() != 0 && draw_strips(tile, cell, content, height, placement, frame))
      return;

    const Point sorted_at{cell.x, upward_ ? -cell.y : cell.y};
    const bool flat = covers.y >= on_whole_pixels(box).y;
    std::int64_t z = sorter_.tile_z(sorted_at, height, layer_.depth_layer, flat);
    // The editor draws a flat tile over a wide one beside it. So do we, unless it would cover an
    // actor's feet.
    bool stands = !flat;
    if (flat && pass_.alone && overlap(covers, standing_so_far_)) {
      const std::int64_t later = sorter_.tile_z(sorted_at, height, layer_.depth_layer, false);
      stands = std::none_of(actors_.begin(), actors_.end(), [&](const Actor& actor) {
        return actor.z > z && actor.z <= later && overlap(actor.covers, covers);
      });
      if (stands) z = later;
    }
    if (stands && pass_.alone) standing_so_far_ = united(standing_so_far_, covers);
    if (!pass_.cells_before_actors.empty()) z = hide_actors(cell, frame, placement, covers, z);
    draw_frame(context_, frame, placement, z);
  }

  // Returns a z that puts a tile after the actors that it rises in front of, and their attachments.
  // Where it must stay before other things, draws its part over each actor a second time instead.
  [[nodiscard]] std::int64_t hide_actors(Point cell, const TileFrame& frame,
                                         const Transform& placement, const RectF& covers,
                                         std::int64_t z) {
    const auto cell_px = static_cast<float>(projection_.tile.height);
    for (const auto& [at, actor] : pass_.cells_before_actors.at(cell)) {
      const Vec2 box = cell_box_origin(projection_, cell, actor.height) + layer_.offset;
      const float top = on_whole_pixels(box).y;
      if (actor.layer != layer_.depth_layer || !overlap(actor.covers, covers) || covers.y >= top)
        continue;
      // What stands on a higher cell must cover it, and so must the ground before a cliff.
      const bool must_stay =
          projection_.hex_axis == StaggerAxis::x &&
          (ground_.height_at(cell) > actor.height || covers.y + covers.height > top + cell_px);
      if (!must_stay) {
        z = std::max(z, actor.z + 2);
      } else if (placement.x_axis.y == 0) {
        const RectF& over = actor.covers;
        const TileFrame strip = between_columns(frame, placement, over.x, over.x + over.width);
        draw_frame(context_, between_rows(strip, placement, over.y, top + cell_px / 2), placement,
                   actor.z + 2);
      }
    }
    return z;
  }

  bool draw_strips(const MapTile& tile, Point cell, MapCell content, std::int32_t height,
                   const Transform& placement, const TileFrame& frame) {
    const Transform level =
        place_tile(tile, content.flips, cell_box_origin(projection_, cell, 0), projection_);
    const auto footprint = Footprint::under(tile, tile.footprint, level, projection_, 0.5F);
    if (!footprint) return false;
    footprint->for_each_strip(projection_, [&](Vec2 center, float left, float right) {
      draw_frame(context_, between_columns(frame, level, left, right), placement,
                 sorter_.tile_z(cell_of(center), height, layer_.depth_layer, false));
    });
    return true;
  }

  DrawContext& context_;
  const LayerPass& pass_;
  const DepthSorter& sorter_;
  std::span<const Actor> actors_;
  const MapLayer& layer_;
  const Projection& projection_;
  const DepthTable& ground_;
  const ChunkedCells& cells_;
  bool diamond_;
  bool leftward_ = false;
  bool upward_ = false;
  RectF standing_so_far_;
};

// The copies of a repeated image along one axis.
struct Repeats {
  double first;
  std::int32_t count;
};

Repeats repeats_over(double start, double length, bool repeat, double from, double extent) {
  constexpr double limit = 2048;
  if (!repeat) return {start, start < from + extent && start + length > from ? 1 : 0};
  const double first = start + std::floor((from - start) / length) * length;
  const double count = std::ceil((from + extent - first) / length);
  return {first, count > 0 ? static_cast<std::int32_t>(std::min(count, limit)) : 0};
}

}  // namespace

RectF reach_of_tiles(const MapData& map) {
  RectF reach;
  for (const MapTile& tile : map.tiles) {
    if (std::any_of(map.layers.begin(), map.layers.end(),
                    [&](const MapLayer& layer) { return layer.image == tile.id; }) &&
        tile.tileset.empty())
      continue;
    const float side = std::max(tile.size.x, tile.size.y);  // It may be transposed.
    const float bottom = static_cast<float>(map.info.projection.tile.height) + tile.offset.y;
    const float margin = 1 + (map.info.projection.is_hexagonal() ? side / 2 : 0);  // Or turned.
    reach = united(reach, {tile.offset.x - margin, bottom - side - margin, side + 2 * margin,
                           side + 2 * margin});
  }
  return reach;
}

void draw_tile_layer(DrawContext& context, const LayerPass& pass, const RectF& reach,
                     const DepthSorter& sorter, std::span<const Actor> actors) {
  TileLayerDrawer(context, pass, sorter, actors).draw(reach);
}

RectF bounds_of_tile_layer(const LayerPass& pass) {
  const MapInfo& info = pass.map.info;
  RectF bounds;
  const ChunkedCells& layer = pass.map.contents[pass.index].cells;
  for (const Point chunk : layer.chunks()) {
    const Rect cells = cells_of_chunk(chunk, info.chunk_tiles);
    const MapCell* next = layer.chunk_around(cells.origin());
    for_each_cell(cells, [&](Point cell) {
      const MapCell content = *next++;
      if (content.tile == 0) return;
      const MapTile& tile = pass.map.tiles[pass.art.of(content.tile).tile];
      const std::int32_t height = pass.ground()->height_at(cell) + content.height_offset;
      const Vec2 box = cell_box_origin(info.projection, cell, height) + pass.layer().offset;
      bounds = united(bounds, bounds_under(place_tile(tile, content.flips, box, info.projection),
                                           tile.visible));
    });
  }
  return bounds;
}

void draw_image_layer(DrawContext& context, const LayerPass& pass) {
  const MapLayer& layer = pass.layer();
  if (layer.image == 0) return;
  const MapArt::Entry& art = pass.art.of(layer.image);
  const Vec2 size = pass.map.tiles[art.tile].size;
  const Vec2 start = on_whole_pixels(layer.offset);
  const double seconds = static_cast<double>(pass.time_us) / 1e6;
  const Repeats across = repeats_over(start.x + layer.drift.x * seconds, size.x, layer.repeat_x,
                                      pass.visible.x, pass.visible.width);
  const Repeats down = repeats_over(start.y + layer.drift.y * seconds, size.y, layer.repeat_y,
                                    pass.visible.y, pass.visible.height);
  for_each_cell({0, 0, across.count, down.count}, [&](Point copy) {
    const Vec2 corner{static_cast<float>(across.first + double{size.x} * copy.x),
                      static_cast<float>(down.first + double{size.y} * copy.y)};
    draw_frame(context, art.frame_at(pass.time_us), {.origin = corner},
               depth_layer_z(layer.depth_layer));
  });
}

}  // namespace asset
