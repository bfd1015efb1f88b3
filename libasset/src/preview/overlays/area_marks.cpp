#include "preview/overlays/area_marks.hpp"

#include <algorithm>
#include <asset/infinity/tile_size.hpp>
#include <cmath>

#include "pipeline/infinity/tileset/area_bitmap.hpp"

namespace asset::view {
namespace {

constexpr Rgba wall_color{255, 214, 64, 255};
constexpr Rgba door_color{255, 64, 160, 255};
constexpr Rgba grid_color{255, 255, 255, 112};

// An area takes the three layers below.
constexpr std::int64_t bitmap_z = 3;
constexpr std::int64_t grid_z = 4;
constexpr std::int64_t polygon_z = 5;

void draw_line(Point from, Point to, float width, DrawContext& context) {
  if (from == to) return;
  const Vec2 start{static_cast<float>(from.x), static_cast<float>(from.y)};
  const Vec2 run = Vec2{static_cast<float>(to.x), static_cast<float>(to.y)} - start;
  const float length = std::sqrt(run.x * run.x + run.y * run.y);
  const Vec2 along{run.x / length, run.y / length};
  context.push();
  context.multiply({along, {-along.y, along.x}, start});
  context.fill_rect({-width / 2, -width / 2, length + width, width}, polygon_z);
  context.pop();
}

void draw_polygons(std::span<const infinity::WedPolygon> polygons, const Rect& visible, float width,
                   DrawContext& context) {
  const auto reach = static_cast<std::int32_t>(width) + 1;
  for (const infinity::WedPolygon& polygon : polygons) {
    Point from = polygon.vertices.back();
    for (const Point to : polygon.vertices) {
      const Rect bounds{std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach,
                        std::abs(to.x - from.x) + 2 * reach, std::abs(to.y - from.y) + 2 * reach};
      if (!intersection(bounds, visible).empty()) draw_line(from, to, width, context);
      from = to;
    }
  }
}

// Each cell gets a line inside its top and left edges.
void draw_grid(const Rect& visible, float width, DrawContext& context) {
  constexpr std::int32_t step = infinity::cell_px;
  for (std::int32_t y = visible.y / step * step; y < visible.bottom(); y += step) {
    for (std::int32_t x = visible.x / step * step; x < visible.right(); x += step) {
      const Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
      context.fill_rect({corner.x, corner.y, step, width}, grid_z);
      context.fill_rect({corner.x, corner.y + width, width, step - width}, grid_z);
    }
  }
}

void draw_bitmap(const Image& bitmap, const Rect& visible, DrawContext& context) {
  const auto [width, height] = bitmap_patch_px;
  for (std::int32_t y = visible.y / height; y < bitmap.height() && y * height < visible.bottom();
       ++y) {
    for (std::int32_t x = visible.x / width; x < bitmap.width() && x * width < visible.right();
         ++x) {
      const Rgba color = bitmap.at(x, y);
      context.set_color({color.r, color.g, color.b, 128});
      context.fill_rect({static_cast<float>(x * width), static_cast<float>(y * height),
                         static_cast<float>(width), static_cast<float>(height)},
                        bitmap_z);
    }
  }
}

}  // namespace

void draw_marks(const infinity::Wed& wed, const AreaMarks& marks, const Rect& visible, float pixel,
                DrawContext& context) {
  context.push();
  for (const Image& bitmap : marks.bitmaps) draw_bitmap(bitmap, visible, context);
  context.set_color(grid_color);
  if (marks.grid) draw_grid(visible, pixel, context);
  if (marks.walls) {
    context.set_color(wall_color);
    draw_polygons(wed.walls, visible, 2 * pixel, context);
    context.set_color(door_color);
    for (const infinity::WedDoor& door : wed.doors)
      draw_polygons(marks.doors_closed ? door.closed : door.open, visible, 2 * pixel, context);
  }
  context.pop();
}

}  // namespace asset::view
