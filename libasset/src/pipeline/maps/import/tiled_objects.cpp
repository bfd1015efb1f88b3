#include "pipeline/maps/import/tiled_objects.hpp"

#include <algorithm>
#include <asset/draw/transform.hpp>
#include <cmath>

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "pipeline/maps/import/tiled_properties.hpp"

namespace asset {
namespace {

std::vector<Vec2> stated_points(XmlValue element) {
  const std::string text = element.text("points");
  std::vector<Vec2> points;
  for (const std::string_view pair : split(text, ' ')) {
    if (pair.empty()) continue;
    const auto parts = split(pair, ',');
    const auto x = parse_number<float>(parts.front());
    const auto y = parse_number<float>(parts.back());
    if (parts.size() != 2 || !x || !y || !(std::abs(*x) + std::abs(*y) <= 1e8F)) {
      element.report_expected("points", "pairs of numbers, as in 0,0 16,8");
      return {};
    }
    points.push_back({*x, *y});
  }
  return points;
}

// As it is stated, in Tiled's units. What the element does not state stays as in `object`.
MapObject stated_object(XmlValue element, MapObject object) {
  object.id = element.integer("id", 0U, UINT32_MAX).value_or(0);
  object.name = element.text("name", object.name);
  object.class_name = tiled_class(element, object.class_name);
  object.position = {tiled_number(element, "x"), tiled_number(element, "y")};
  object.size = {tiled_number(element, "width", object.size.x),
                 tiled_number(element, "height", object.size.y)};
  object.rotation_degrees = tiled_number(element, "rotation", object.rotation_degrees);
  object.opacity = static_cast<float>(element.number("opacity", 0, 1).value_or(object.opacity));
  object.visible = element.boolean("visible").value_or(object.visible);
  object.properties = tiled_properties(element, std::move(object.properties));
  for (const XmlValue child : element.children()) {
    const auto* name = std::find(std::begin(shape_names), std::end(shape_names), child.name());
    if (name == std::end(shape_names)) continue;
    object.shape = static_cast<ObjectShape>(name - std::begin(shape_names));
    object.points = stated_points(child);
    object.text = child.content();
  }
  if (const MapCell shown = unpack_tile(element.integer("gid", 0U, UINT32_MAX).value_or(0));
      shown.tile != 0) {
    object.shape = ObjectShape::tile;
    object.tile = shown.tile;
    object.flips = shown.flips;
  }
  return object;
}

// Whole coordinates often put an isometric object on a half pixel, where the last bit of Tiled's
// doubles picks the row. Floats cannot hold that, so such an object moves clear of the half.
bool falls_just_short_of_half(XmlValue element, double unit) {
  const auto stated = [&](const char* key) {
    return parse_number<double>(element.text(key)).value_or(0);
  };
  const double row = (stated("x") / unit + stated("y") / unit) * unit / 2;
  const double fraction = row - std::floor(row);
  return fraction < 0.5 && fraction > 0.5 - 1.0 / 256;
}

void outline_box(MapObject& object) {
  if (object.shape == ObjectShape::rectangle || object.shape == ObjectShape::ellipse ||
      object.shape == ObjectShape::capsule || object.shape == ObjectShape::text)
    object.points = {{}, {object.size.x, 0}, object.size, {0, object.size.y}};
}

}  // namespace

MapObject read_collision_shape(XmlValue element) {
  MapObject object = stated_object(element, {});
  object.tile = 0;
  outline_box(object);
  const Transform turn = Transform::rotation(object.rotation_degrees);
  for (Vec2& point : object.points) point = turn.apply(point);
  return object;
}

const MapObject& TiledObjects::template_of(XmlValue element) {
  const std::filesystem::path path = path_named_by(element, "template");
  const auto [entry, is_new] = templates_.try_emplace(path);
  MapObject& object = entry->second;
  if (!is_new) return object;
  const Result<TiledFile> file = load_tiled_file(path, "template", element.place(), job_);
  if (!file) {
    file.error().write_to(job_.log);
    return object;
  }
  const XmlValue root = file->value(job_.log);
  object = stated_object(root.child("object"), {});
  if (const XmlValue tileset = root.child("tileset"); tileset && object.tile != 0) {
    object.tile += tilesets_.first_id_for_template(tileset) -
                   tileset.integer("firstgid", 1U, object.tile).value_or(1);
  }
  return object;
}

void TiledObjects::dress_tile_object(MapObject& object, XmlValue element) {
  const SourceTile* source =
      tilesets_.use(object.tile, element.place(), [&] { return concat("object ", object.id); });
  if (source == nullptr) return;
  const MapTile& tile = source->tile;
  const TiledTilesets::Tileset& tileset = tilesets_.tileset_of(object.tile);
  if (grid_.is_diamond() && falls_just_short_of_half(element, grid_.projection().tile.height))
    object.position = object.position - Vec2{1, 1} * (1.0F / 128);
  if (object.class_name.empty()) object.class_name = tile.class_name;
  if (object.size.x == 0) object.size.x = tile.size.x;
  if (object.size.y == 0) object.size.y = tile.size.y;
  object.anchor = tileset.anchor.value_or(Vec2{grid_.is_diamond() ? 0.5F : 0, 1});
  object.footprint =
      stated_footprint(object.properties, element.place(), job_.log).value_or(tile.footprint);
  if (tileset.keeps_aspect && object.size.x > 0 && object.size.y > 0) {
    const Vec2 fitted =
        tile.size * std::min(object.size.x / tile.size.x, object.size.y / tile.size.y);
    object.anchor = {0.5F + (object.anchor.x - 0.5F) * object.size.x / fitted.x,
                     0.5F + (object.anchor.y - 0.5F) * object.size.y / fitted.y};
    object.size = fitted;
  }
}

void TiledObjects::move_to_world(MapObject& object) const {
  const Projection& projection = grid_.projection();
  outline_box(object);
  object.position = grid_.position(object.position);
  if (object.shape != ObjectShape::tile) {
    const Size unit{grid_.is_diamond() ? projection.tile.height : projection.tile.width,
                    projection.tile.height};
    object.size = {object.size.x / static_cast<float>(unit.width),
                   object.size.y / static_cast<float>(unit.height)};
  }
  // Tiled turns a shape on the screen, not on the ground.
  const Transform turn = Transform::rotation(object.rotation_degrees);
  for (Vec2& point : object.points) {
    point = grid_.vector(point);
    if (object.rotation_degrees != 0)
      point = projection.to_world(turn.apply(projection.to_screen(point)));
  }
}

std::vector<MapObject> TiledObjects::read_layer(XmlValue layer) {
  std::vector<MapObject> objects;
  for (const XmlValue element : layer.children("object")) {
    MapObject object =
        stated_object(element, element.has("template") ? template_of(element) : MapObject());
    if (object.tile != 0) dress_tile_object(object, element);
    objects.push_back(std::move(object));
  }
  if (layer.text("draworder") != "index") {
    std::stable_sort(objects.begin(), objects.end(), [](const MapObject& a, const MapObject& b) {
      return a.position.y < b.position.y;
    });
  }
  for (MapObject& object : objects) move_to_world(object);
  return objects;
}

}  // namespace asset
