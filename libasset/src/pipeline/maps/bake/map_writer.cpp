#include "pipeline/maps/bake/map_writer.hpp"

#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/bake/depth_layers.hpp"
#include "pipeline/maps/bake/map_version.hpp"

namespace asset {
namespace {

template <class Enumeration>
Json name_in(std::span<const std::string_view> names, Enumeration value) {
  return names[static_cast<std::size_t>(value)];
}

template <class Items, class Convert>
Json list_json(const Items& items, Convert convert) {
  std::vector<Json> list;
  list.reserve(items.size());
  for (const auto& item : items) list.push_back(convert(item));
  return Json::list(list);
}

Json rect_json(const RectF& rect) { return Json::list({rect.x, rect.y, rect.width, rect.height}); }
Json color_json(Rgba color) { return Json::list({color.r, color.g, color.b, color.a}); }

void add_class_and_properties(JsonObject& entry, const std::string& class_name,
                              const Properties& properties) {
  if (!class_name.empty()) entry.add("class", class_name);
  if (!properties.empty()) entry.add("properties", properties_json(properties));
}

JsonObject object_json(const MapObject& object) {
  JsonObject entry;
  entry.add("id", object.id);
  if (!object.name.empty()) entry.add("name", object.name);
  entry.add("shape", name_in(shape_names, object.shape)).add("position", object.position);
  if (object.size != Vec2{}) entry.add("size", object.size);
  if (object.rotation_degrees != 0) entry.add("rotation", object.rotation_degrees);
  if (!object.points.empty())
    entry.add("points", Json::list({object.points.begin(), object.points.end()}));
  if (!object.text.empty()) entry.add("text", object.text);
  if (!object.text_style.empty()) entry.add("textStyle", properties_json(object.text_style));
  if (object.tile != 0)
    entry.add("tile", pack_tile(object.tile, object.flips)).add("anchor", object.anchor);
  if (object.footprint.area() != 0) entry.add("footprint", object.footprint);
  if (object.opacity != 1) entry.add("opacity", object.opacity);
  if (!object.visible) entry.add("visible", false);
  add_class_and_properties(entry, object.class_name, object.properties);
  return entry;
}

Json tile_json(const MapTile& tile) {
  JsonObject entry;
  entry.add("id", tile.id);
  if (!tile.tileset.empty()) entry.add("tileset", tile.tileset);
  entry.add(tile.animated ? "clip" : "frame", tile.art).add("size", tile.size);
  if (tile.offset != Vec2{}) entry.add("offset", tile.offset);
  entry.add("visible", rect_json(tile.visible)).add("base", tile.base);
  if (tile.footprint.area() != 0) entry.add("footprint", tile.footprint);
  if (tile.probability != 1) entry.add("probability", tile.probability);
  add_class_and_properties(entry, tile.class_name, tile.properties);
  if (!tile.shapes.empty()) entry.add("shapes", list_json(tile.shapes, object_json));
  return entry;
}

std::vector<Json> chunks_of_cells(const SourceMap& map, const SourceLayer& source,
                                  const DepthTable& table) {
  std::vector<Json> chunks;
  const std::int32_t side = map.info.chunk_tiles;
  ChunkMap<bool> used;
  map.layout.for_each(map.grid, [&](Point cell, std::size_t index) {
    if (source.cells[index] != 0) used.get_or_add(chunk_of(cell, side));
  });
  for (const Point chunk : used.chunks()) {
    std::vector<Json> tiles;
    std::vector<Json> offsets;
    bool has_offsets = false;
    for_each_cell(cells_of_chunk(chunk, side), [&](Point cell) {
      const auto index = map.layout.index_of(map.grid, cell);
      const std::uint32_t bits = index ? source.cells[*index] : 0;
      const std::int32_t offset = bits == 0 || source.layer.kind == LayerKind::data
                                      ? 0
                                      : height_of_cell(map, source, *index) - table.height_at(cell);
      tiles.emplace_back(bits);
      offsets.emplace_back(offset);
      has_offsets = has_offsets || offset != 0;
    });
    JsonObject entry;
    entry.add("x", chunk.x).add("y", chunk.y).add("tiles", Json::list(tiles));
    if (has_offsets) entry.add("offsets", Json::list(offsets));
    chunks.push_back(entry);
  }
  return chunks;
}

std::vector<Json> chunks_of_objects(const MapLayer& layer, std::int32_t side) {
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Json>> by_row_and_column;
  for (std::size_t order = 0; order < layer.objects.size(); ++order) {
    const MapObject& object = layer.objects[order];
    const Point chunk = chunk_of(cell_of(object.position), side);
    by_row_and_column[{chunk.y, chunk.x}].push_back(
        JsonObject().add("order", order).add_all(object_json(object)));
  }
  std::vector<Json> chunks;
  chunks.reserve(by_row_and_column.size());
  for (const auto& [place, objects] : by_row_and_column) {
    chunks.push_back(JsonObject()
                         .add("x", place.second)
                         .add("y", place.first)
                         .add("objects", Json::list_by_line(objects, 4)));
  }
  return chunks;
}

JsonObject layer_json(const MapLayer& layer) {
  const MapLayer plain;
  JsonObject entry;
  entry.add("name", layer.name);
  if (!layer.group.empty()) entry.add("group", layer.group);
  entry.add("kind", name_in(layer_kind_names, layer.kind)).add("depthLayer", layer.depth_layer);
  if (!layer.visible) entry.add("visible", false);
  if (layer.color != plain.color) entry.add("color", color_json(layer.color));
  if (layer.offset != plain.offset) entry.add("offset", layer.offset);
  if (layer.parallax != plain.parallax) entry.add("parallax", layer.parallax);
  if (layer.parallax_scale != 1)
    entry.add("parallaxScale", layer.parallax_scale).add("parallaxPivot", layer.parallax_pivot);
  if (layer.image != 0) entry.add("image", layer.image);
  if (layer.repeat_x) entry.add("repeatX", true);
  if (layer.repeat_y) entry.add("repeatY", true);
  if (layer.drift != plain.drift) entry.add("drift", layer.drift);
  if (layer.backdrop) entry.add("backdrop", true);
  if (layer.blend != plain.blend) entry.add("blend", name_in(blend_mode_names, layer.blend));
  if (layer.keeps_order) entry.add("keepsOrder", true);
  add_class_and_properties(entry, layer.class_name, layer.properties);
  return entry;
}

Json editor_item_json(const EditorItem& item) {
  JsonObject entry;
  entry.add("name", item.name);
  add_class_and_properties(entry, item.class_name, item.properties);
  if (!item.children.empty()) entry.add("children", list_json(item.children, editor_item_json));
  return entry;
}

void add_editor_data(JsonObject& root, const MapInfo& info) {
  if (const EditorGrid& grid = info.editor_grid; grid != EditorGrid{}) {
    JsonObject entry;
    if (grid.axis != StaggerAxis::none) entry.add("axis", name_in(stagger_axis_names, grid.axis));
    if (grid.even) entry.add("even", true);
    if (grid.origin != Point{}) entry.add("origin", grid.origin);
    root.add_line("editorGrid", entry, 1);
  }
  if (!info.tilesets.empty())
    root.add_line("tilesets", list_json(info.tilesets, editor_item_json), 1);
  if (!info.groups.empty()) root.add_line("groups", list_json(info.groups, editor_item_json), 1);
  if (!info.project_properties.empty())
    root.add_line("projectProperties", properties_json(info.project_properties), 1);
}

Json link_json(const MapLink& link) {
  JsonObject entry;
  entry.add("file", link.file);
  if (link.crc32) entry.add("crc32", *link.crc32);
  return entry;
}

Json value_json(const PropertyValue& value) {
  if (const auto boolean = value.boolean()) return *boolean;
  if (const auto number = value.number()) return *number;
  if (const auto text = value.text()) return *text;
  if (const Properties* members = value.members()) return properties_json(*members);
  if (std::holds_alternative<std::monostate>(value.value)) return Json::null();
  return list_json(value.list(), value_json);
}

}  // namespace

Json properties_json(const Properties& properties) {
  std::map<std::string_view, std::vector<Json>> by_name;
  for (const Property& property : properties.items) {
    by_name[property.name].push_back(
        std::visit([](const auto& value) { return Json(value); }, property.value));
  }
  for (const PropertyList& list : properties.lists)
    by_name[list.name] = {list_json(list.values, value_json)};
  JsonObject members;
  for (const auto& [name, values] : by_name)
    members.add(name, values.size() == 1 ? values.front() : Json::list(values));
  return members;
}

std::string format_map(const SourceMap& map, std::span<const DepthTable> tables,
                       std::size_t actor_layer, const MapLinks& links) {
  const MapInfo& info = map.info;
  JsonObject root;
  root.add("format", "libasset.map")
      .add("version", lowest_map_version(map))
      .add("orientation", name_in(orientation_names, info.projection.orientation))
      .add("tileSize", info.projection.tile);
  if (info.projection.is_hexagonal()) {
    root.add("hexagon", JsonObject()
                            .add("axis", name_in(stagger_axis_names, info.projection.hex_axis))
                            .add("side", info.projection.hex_side));
  }
  if (info.projection.skew != Point{}) root.add("skew", info.projection.skew);
  root.add("chunkTiles", info.chunk_tiles).add_line("depth", link_json(links.depth), 1);
  if (!links.atlas.file.empty()) root.add_line("atlas", link_json(links.atlas), 1);
  if (!links.source_folder.empty()) root.add_line("sourceFolder", links.source_folder, 1);
  root.add_line("actorLayer", map.layers[actor_layer].layer.name, 1)
      .add("page", rect_json(info.page))
      .add("parallaxOrigin", info.parallax_origin);
  if (info.render_order != RenderOrder::right_down)
    root.add("renderOrder", name_in(render_order_names, info.render_order));
  if (info.background != Rgba{}) root.add("background", color_json(info.background));
  add_class_and_properties(root, info.class_name, info.properties);
  add_editor_data(root, info);

  std::vector<Json> tiles;
  tiles.reserve(map.tiles.size());
  for (const auto& [id, source] : map.tiles) tiles.push_back(tile_json(source.tile));
  std::vector<Json> layers;
  for (const SourceLayer& source : map.layers) {
    JsonObject entry = layer_json(source.layer);
    if (layers.size() == actor_layer) entry.add("actors", true);
    const DepthTable* table = &tables.front();
    for (const DepthTable& each : tables) {
      if (each.options().layer == source.layer.depth_layer) table = &each;
    }
    if (source.layer.kind == LayerKind::objects) {
      entry.add("chunks", Json::list_by_line(chunks_of_objects(source.layer, info.chunk_tiles), 3));
    } else if (source.layer.kind != LayerKind::image) {
      entry.add("chunks", Json::list_by_line(chunks_of_cells(map, source, *table), 3));
    }
    layers.push_back(entry);
  }
  root.add_line("tiles", Json::list_by_line(tiles, 2), 1);
  root.add_line("layers", Json::list_by_line(layers, 2), 1);
  return Json(root).text() + '\n';
}

}  // namespace asset
