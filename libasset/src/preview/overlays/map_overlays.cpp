#include "preview/overlays/map_overlays.hpp"

#include <array>
#include <cmath>

#include "iso/cell_shape.hpp"

namespace asset::view {
namespace {

constexpr Rgba chunk_line_color{255, 64, 160, 255};
constexpr Rgba cell_line_color{0, 0, 0, 72};
constexpr std::uint8_t tint_alpha = 168;

// From dark violet at 0 to yellow at 1, rising in lightness all the way.
Rgba ramp_color(std::int64_t step, std::int64_t steps) {
  constexpr std::array<Rgba, 5> stops{
      {{58, 20, 110}, {48, 92, 180}, {30, 160, 156}, {120, 208, 84}, {255, 236, 72}}};
  const std::int64_t place = steps > 0 ? step * 1023 / steps : 0;
  const Rgba from = stops[place / 256];
  const Rgba to = stops[place / 256 + 1];
  const auto between = [share = place % 256](int a, int b) {
    return static_cast<std::uint8_t>(a + (b - a) * share / 255);
  };
  return {between(from.r, to.r), between(from.g, to.g), between(from.b, to.b), tint_alpha};
}

class OverlayPainter {
 public:
  OverlayPainter(DrawContext& context, const TileMap& map, const MapOverlays& overlays, float pixel)
      : context_(context),
        projection_(map.info().projection),
        table_(*map.ground(map.actor_layer())),
        overlays_(overlays),
        pixel_(pixel),
        line_(2 * pixel / static_cast<float>(projection_.tile.height)) {}

  void draw(const RectF& visible) {
    Rect cells;
    for (const std::int32_t height : {table_.lowest_bound(), table_.highest_bound()}) {
      for (const float x : {visible.x, visible.x + visible.width}) {
        for (const float y : {visible.y, visible.y + visible.height}) {
          const Point cell = cell_of(projection_.to_world({x, y}, static_cast<float>(height)));
          cells = united(cells, rect_at(cell, {1, 1}));
        }
      }
    }
    cells = {cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2};
    const Vec2 tile = to_vec2({projection_.tile.width + std::abs(projection_.skew.x),
                               projection_.tile.height + std::abs(projection_.skew.y)});
    for_each_cell(intersection(cells, table_.covered()), [&](Point cell) {
      const Vec2 center =
          projection_.to_screen(cell_center(cell), static_cast<float>(table_.height_at(cell)));
      if (!overlap({center.x - tile.x / 2, center.y - tile.y / 2, tile.x, tile.y}, visible) ||
          !holds(rect_at(table_.options().origin, table_.options().size), cell))
        return;
      if (projection_.is_hexagonal()) return draw_hexagon(cell, center);
      draw_top(cell);
    });
  }

 private:
  template <class Fill>
  void for_each_tint(Point cell, Fill fill) const {
    const std::int32_t lowest = table_.lowest_bound();
    if (overlays_.heights)
      fill(ramp_color(table_.height_at(cell) - lowest, table_.highest_bound() - lowest));
    // The colours start again every eight rows, so that neighbouring keys differ on any map.
    if (overlays_.depth) fill(ramp_color(table_.key_at(cell) / 16 % 8, 7));
  }

  // In six triangles, each of which shows if its middle does.
  void draw_hexagon(Point cell, Vec2 center) {
    const std::int64_t z = depth_layer_z(max_depth_layer + 1);
    const std::int32_t side = table_.options().chunk_tiles;
    const std::array corners = cell_corners(projection_);
    const auto corner = [&](std::size_t i) {
      return Vec2{static_cast<float>(corners[i % 6].x), static_cast<float>(corners[i % 6].y)};
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 to_neighbor = corner(i) + corner(i + 1);
      if (projection_.pick(table_, center + to_neighbor * (1.0F / 3)) != PickedCell{cell}) continue;
      const std::array triangle{center, center + corner(i), center + corner(i + 1)};
      if (!triangle_.assign({.positions = triangle})) continue;
      for_each_tint(cell, [&](Rgba color) {
        context_.set_color(color);
        context_.draw_vertices(triangle_, z);
      });
      const Point neighbor =
          projection_.cell_at(cell_center(cell) + projection_.to_world(to_neighbor));
      const bool of_chunk = overlays_.chunks && chunk_of(neighbor, side) != chunk_of(cell, side);
      context_.set_color(of_chunk ? chunk_line_color : cell_line_color);
      context_.draw_line(triangle[1], triangle[2], pixel_, z + (of_chunk ? 2 : 1));
    }
  }

  // A step hides half a cell each way, so each quarter of a top shows either whole or not at all.
  void draw_top(Point cell) {
    const auto height = static_cast<float>(table_.height_at(cell));
    const Vec2 corner = to_vec2({cell.x, cell.y});
    context_.push();
    context_.multiply({projection_.to_screen({1, 0}), projection_.to_screen({0, 1}),
                       projection_.to_screen(corner, height)});
    for_each_cell({0, 0, 2, 2}, [&](Point half) {
      const Vec2 start = to_vec2({half.x, half.y}) * 0.5F;
      const Vec2 middle = projection_.to_screen(corner + start + Vec2{0.25F, 0.25F}, height);
      if (projection_.pick(table_, middle) == PickedCell{cell}) draw_quarter(cell, half, start);
    });
    context_.pop();
  }

  void draw_quarter(Point cell, Point half, Vec2 start) {
    const std::int64_t z = depth_layer_z(max_depth_layer + 1);
    const auto fill = [&](Rgba color, const RectF& rect, std::int64_t above) {
      context_.set_color(color);
      context_.fill_rect(rect, z + above);
    };
    const RectF quarter{start.x, start.y, 0.5F, 0.5F};
    for_each_tint(cell, [&](Rgba color) { fill(color, quarter, 0); });

    const std::int32_t last = table_.options().chunk_tiles - 1;
    const auto draw_edge = [&](std::int32_t along, std::int32_t side, bool is_row) {
      const bool of_chunk = overlays_.chunks && (along & last) == side * last;
      if (!of_chunk && side == 1) return;
      const float from = side == 0 ? 0 : 1 - line_;
      fill(of_chunk ? chunk_line_color : cell_line_color,
           is_row ? RectF{start.x, from, 0.5F, line_} : RectF{from, start.y, line_, 0.5F},
           of_chunk ? 2 : 1);
    };
    draw_edge(cell.x, half.x, false);
    draw_edge(cell.y, half.y, true);
  }

  DrawContext& context_;
  const Projection& projection_;
  const DepthTable& table_;
  const MapOverlays& overlays_;
  VertexArray triangle_;
  float pixel_;
  float line_;  // In cells.
};

}  // namespace

void draw_map_overlays(DrawContext& context, const TileMap& map, const MapOverlays& overlays,
                       const RectF& visible, float pixel) {
  if (!overlays.any() || map.ground(map.actor_layer()) == nullptr) return;
  const Vec2 offset = map.layers()[map.actor_layer()].offset;
  context.push();
  context.translate(offset);
  OverlayPainter(context, map, overlays, pixel).draw(moved(visible, offset * -1));
  context.pop();
}

}  // namespace asset::view
