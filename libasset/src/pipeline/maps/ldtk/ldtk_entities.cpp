#include <cmath>

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"

namespace asset::ldtk {
namespace {

// The part of `rect` of this size that keeps the pivot in its place.
Rect crop_about(const Rect& rect, Vec2 size, Vec2 pivot) {
  const auto side = [](float wanted, std::int32_t whole) {
    return std::clamp(static_cast<std::int32_t>(std::lround(wanted)), 1, whole);
  };
  const Size kept{side(size.x, rect.width), side(size.y, rect.height)};
  const auto cut = [](std::int32_t spare, float fraction) {
    return static_cast<std::int32_t>(static_cast<float>(spare) * fraction);
  };
  return rect_at({rect.x + cut(rect.width - kept.width, pivot.x),
                  rect.y + cut(rect.height - kept.height, pivot.y)},
                 kept);
}

std::uint32_t use_repeated_tile(Level& level, const TileRect& tile, Size size,
                                const Insets& borders, JsonValue entry) {
  if (size == tile.rect.size()) return level.tiles.use(tile);
  Project& project = level.project;
  std::string name =
      concat(frame_name(tile.tileset->name, tile.rect), '@', size.width, 'x', size.height);
  if (borders != Insets{})
    name += concat('+', borders.top, ',', borders.right, ',', borders.bottom, ',', borders.left);
  SharedPicture& picture = project.repeated_pictures[name];
  if (!picture) {
    constexpr std::int64_t max_pixels_of_one = 1 << 26;
    if (size.area() > std::min(max_pixels_of_one, project.repeated_pixels_left)) {
      entry.report(codes::over_limit,
                   concat("with this one of ", size,
                          " px, the entities that repeat their tile need too many pixels"),
                   "make them smaller, or let them stretch their tile");
      return 0;
    }
    project.repeated_pixels_left -= size.area();
    picture = repeat_frame(project.tilesets.frame(tile, {}, Severity::error), size, borders);
  }
  return level.tiles.use_frame({std::move(name), picture, rect_at({}, size)}, tile.tileset->name);
}

// Gives the object its tile and the size at which the editor draws that.
void show_tile(Level& level, JsonValue entry, JsonValue definition, TileRect tile, Size box,
               MapObject& object) {
  const std::string mode = text_of(definition["tileRenderMode"]);
  const Vec2 art = to_vec2(tile.rect.size());
  object.size = to_vec2(box);
  const Vec2 scale{object.size.x / art.x, object.size.y / art.y};
  if (mode == "FitInside") {
    object.size = art * std::min(scale.x, scale.y);
  } else if (mode == "Cover" || mode == "Crop") {
    tile.rect =
        crop_about(tile.rect, object.size * (1 / std::max(scale.x, scale.y)), object.anchor);
  } else if (mode == "FullSizeCropped") {
    tile.rect = crop_about(tile.rect, object.size, object.anchor);
    object.size = to_vec2(tile.rect.size());
  } else if (mode == "FullSizeUncropped") {
    object.size = art;
  }
  Insets borders;
  if (const JsonValue list = definition["nineSliceBorders"];
      mode == "NineSlice" && !list.items().empty()) {
    const auto [top, right, bottom, left] =
        list.tuple<std::int32_t, 4>(-max_px, max_px).value_or(std::array<std::int32_t, 4>{});
    borders = {left, top, right, bottom};
  }
  object.tile = mode == "Repeat" || mode == "NineSlice"
                    ? use_repeated_tile(level, tile, box, borders, entry)
                    : level.tiles.use(tile);
  object.shape = ObjectShape::tile;
  object.opacity = fraction_of(definition["tileOpacity"], 1);
}

MapObject read_entity(Level& level, JsonValue entry, std::int32_t grid_px, Vec2 offset) {
  const JsonValue definition = level.project.entity_definition(entry["defUid"]);
  // Older versions have these only in the definition.
  const auto own_or_defined = [&](const char* own, const char* defined) {
    return entry[own] ? entry[own] : definition[defined];
  };
  MapObject object;
  object.id = level.next_object_id++;
  object.name = text_of(entry["iid"]);
  object.class_name = text_of(entry.require("__identifier"));
  const Point at = point_of(entry.require("px")).value_or(Point{});
  object.position = level.to_cells(to_vec2({at.x, at.y}) + offset);
  const auto [pivot_x, pivot_y] = entry["__pivot"]
                                      .tuple<float, 2>(-1000, 1000)
                                      .value_or(std::array{fraction_of(definition["pivotX"], 0),
                                                           fraction_of(definition["pivotY"], 0)});
  const Size box{pixels_of(own_or_defined("width", "width")),
                 pixels_of(own_or_defined("height", "height"))};
  const Vec2 size = object.size = level.to_cells(to_vec2(box));
  const Vec2 corner{0 - pivot_x * size.x, 0 - pivot_y * size.y};
  object.points = {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
  if (text_of(definition["renderMode"]) == "Ellipse") object.shape = ObjectShape::ellipse;

  object.properties = read_fields(level, entry, grid_px, offset);
  std::vector<PropertyValue> tags;
  for (const JsonValue tag : own_or_defined("__tags", "tags").items())
    tags.push_back({text_of(tag)});
  if (!tags.empty()) object.properties.add("__tags", {std::move(tags)});

  const auto tile = level.project.tilesets.rect_of(entry["__tile"]);
  if (tile && !tile->tileset->image.empty() && box.width > 0 && box.height > 0) {
    object.anchor = {std::clamp(pivot_x, 0.0F, 1.0F), std::clamp(pivot_y, 0.0F, 1.0F)};
    show_tile(level, entry, definition, *tile, box, object);
    object.anchor = {pivot_x, pivot_y};
  }
  return object;
}

}  // namespace

void add_entity_layer(Level& level, JsonValue entry, MapLayer layer) {
  layer.kind = LayerKind::objects;
  // In the positions, so that a game that spawns things there need not add it.
  const Vec2 offset = std::exchange(layer.offset, {});
  const std::int32_t grid_px = entry.require("__gridSize").integer(1, max_tile_px).value_or(1);
  for (const JsonValue entity : entry["entityInstances"].items()) {
    if (entity.expect_object())
      layer.objects.push_back(read_entity(level, entity, grid_px, offset));
  }
  level.add_layer(std::move(layer), entry).is_for_entities = true;
}

}  // namespace asset::ldtk
