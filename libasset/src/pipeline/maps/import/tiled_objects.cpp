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

Properties stated_text_style(XmlValue text) {
  Properties style;
  for (const char* key : {"fontfamily", "color", "halign", "valign"}) {
    if (text.has(key)) style.add(key, {text.text(key)});
  }
  if (text.has("pixelsize")) style.add("pixelsize", {double{tiled_number(text, "pixelsize")}});
  for (const char* key : {"wrap", "bold", "italic", "underline", "strikeout", "kerning"}) {
    if (const auto is_on = text.boolean(key)) style.add(key, {*is_on});
  }
  return style;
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
  for (const XmlValue child : element.children()) {
    const auto* name = std::find(std::begin(shape_names), std::end(shape_names), child.name());
    if (name == std::end(shape_names)) continue;
    object.shape = static_cast<ObjectShape>(name - std::begin(shape_names));
    object.points = stated_points(child);
    object.text = child.content();
    object.text_style = stated_text_style(child);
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

std::vector<MapObject> read_collision_shapes(XmlValue group, TiledValues& values) {
  const NamedValues of_group = values.with_defaults(group, "layer");
  std::vector<MapObject> shapes;
  for (const XmlValue element : group.children("object")) {
    MapObject& object = shapes.emplace_back(stated_object(element, {}));
    object.tile = 0;
    const NamedValues inherited =
        overridden(of_group, values.defaults(object.class_name, "object"));
    object.properties =
        values.to_properties(overridden(inherited, values.stated(element)), element);
    outline_box(object);
    const Transform turn = Transform::rotation(object.rotation_degrees);
    for (Vec2& point : object.points) point = turn.apply(point);
  }
  return shapes;
}

const TiledObjects::Template& TiledObjects::template_of(XmlValue element) {
  const std::filesystem::path path = path_named_by(element, "template");
  const auto [entry, is_new] = templates_.try_emplace(path);
  Template& found = entry->second;
  if (!is_new) return found;
  const Result<TiledFile> file = load_tiled_file(path, "template", element.place(), job_);
  if (!file) {
    file.error().write_to(job_.log);
    return found;
  }
  const XmlValue root = file->value(job_.log);
  found = {stated_object(root.child("object"), {}), values_.stated(root.child("object"))};
  MapObject& object = found.object;
  if (const XmlValue tileset = root.child("tileset"); tileset && object.tile != 0) {
    object.tile += tilesets_.first_id_for_template(tileset) -
                   tileset.integer("firstgid", 1U, object.tile).value_or(1);
  }
  return found;
}

MapObject TiledObjects::read_object(XmlValue element) {
  const Template none;
  const Template& base = element.has("template") ? template_of(element) : none;
  MapObject object = stated_object(element, base.object);
  object.flips = grid_.content(pack_tile(object.tile, object.flips)).flips;
  const SourceTile* source =
      object.tile == 0 ? nullptr : tilesets_.use(object.tile, element.place(), [&] {
        return concat("object ", object.id);
      });
  NamedValues values = overridden(base.values, values_.stated(element));
  std::optional<Size> footprint;
  if (source != nullptr) {
    place_tile_object(object, source->tile, element);
    if (object.class_name.empty()) object.class_name = source->tile.class_name;
    footprint = stated_footprint(values_.to_properties(values, element), element.place(), job_.log);
    values = overridden(tilesets_.inheritance_of(object.tile).values, std::move(values));
  }
  object.properties = values_.to_properties(
      overridden(values_.defaults(object.class_name, "object"), std::move(values)), element);
  if (source != nullptr) {
    DiagnosticList reported_for_the_tile;
    if (!footprint) footprint = stated_footprint(object.properties, {}, reported_for_the_tile);
    object.footprint = footprint.value_or(source->tile.footprint);
  }
  return object;
}

void TiledObjects::place_tile_object(MapObject& object, const MapTile& tile,
                                     XmlValue element) const {
  const TiledTilesets::Tileset& tileset = tilesets_.tileset_of(object.tile);
  const TiledTilesets::Inheritance& inherited = tilesets_.inheritance_of(object.tile);
  if (grid_.is_diamond() && falls_just_short_of_half(element, grid_.projection().tile.height))
    object.position = object.position - Vec2{1, 1} * (1.0F / 128);
  if (object.size.x == 0) object.size.x = inherited.size.x;
  if (object.size.y == 0) object.size.y = inherited.size.y;
  object.anchor = tileset.anchor.value_or(Vec2{grid_.is_diamond() ? 0.5F : 0, 1});
  if (tileset.keeps_aspect && object.size.x > 0 && object.size.y > 0) {
    const Vec2 fitted =
        tile.size * std::min(object.size.x / tile.size.x, object.size.y / tile.size.y);
    object.anchor = {0.5F + (object.anchor.x - 0.5F) * object.size.x / fitted.x,
                     0.5F + (object.anchor.y - 0.5F) * object.size.y / fitted.y};
    object.size = fitted;
  }
  // An object has no cell to be centred in.
  object.anchor = object.anchor +
                  Vec2{inherited.centering.x / tile.size.x, inherited.centering.y / tile.size.y};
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
  for (const XmlValue element : layer.children("object")) objects.push_back(read_object(element));
  if (layer.text("draworder") != "index") {
    std::stable_sort(objects.begin(), objects.end(), [](const MapObject& a, const MapObject& b) {
      return a.position.y < b.position.y;
    });
  }
  for (MapObject& object : objects) move_to_world(object);
  return objects;
}

}  // namespace asset
