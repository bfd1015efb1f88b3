#include <asset/iso/codes.hpp>
#include <asset/iso/tile_map.hpp>
#include <cmath>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/cell_shape.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "iso/map_data.hpp"
#include "iso/property_reader.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

std::string map_text(JsonValue value) { return std::string(value.string().value_or("")); }

Vec2 map_vec2(JsonValue value, Vec2 fallback = {}) {
  const auto pair = value.tuple<float, 2>(-max_map_number, max_map_number);
  return pair ? Vec2{(*pair)[0], (*pair)[1]} : fallback;
}

RectF map_rect(JsonValue value) {
  const auto four = value.tuple<float, 4>(-max_map_number, max_map_number);
  return four ? RectF{(*four)[0], (*four)[1], (*four)[2], (*four)[3]} : RectF{};
}

Size map_size(JsonValue value, std::int32_t max) {
  const auto pair = value.tuple<std::int32_t, 2>(1, max);
  return pair ? Size{(*pair)[0], (*pair)[1]} : Size{};
}

Rgba map_color(JsonValue value, Rgba fallback) {
  const auto four = value.tuple<std::uint8_t, 4>(0, 255);
  return four ? Rgba{(*four)[0], (*four)[1], (*four)[2], (*four)[3]} : fallback;
}

Properties map_properties(JsonValue owner) { return read_properties(owner["properties"]); }

MapObject map_object(JsonValue entry) {
  MapObject object;
  if (!entry.expect_object()) return object;
  object.id = entry["id"].integer(0U, UINT32_MAX).value_or(0);
  object.name = map_text(entry["name"]);
  object.class_name = map_text(entry["class"]);
  object.shape = static_cast<ObjectShape>(entry.require("shape").choice(shape_names).value_or(0));
  object.position = map_vec2(entry.require("position"));
  object.size = map_vec2(entry["size"]);
  object.rotation_degrees =
      static_cast<float>(entry["rotation"].number(-max_map_number, max_map_number).value_or(0));
  for (const JsonValue point : entry["points"].items()) object.points.push_back(map_vec2(point));
  object.text = map_text(entry["text"]);
  object.text_style = read_properties(entry["textStyle"]);
  object.properties = map_properties(entry);
  const MapCell shown = unpack_tile(entry["tile"].integer(0U, UINT32_MAX).value_or(0));
  object.tile = shown.tile;
  object.flips = shown.flips;
  object.anchor = map_vec2(entry["anchor"]);
  object.footprint = map_size(entry["footprint"], max_footprint_cells);
  object.opacity = static_cast<float>(entry["opacity"].number(0, 1).value_or(1));
  object.visible = entry["visible"].boolean().value_or(true);
  return object;
}

MapTile map_tile(JsonValue entry) {
  MapTile tile;
  if (!entry.expect_object()) return tile;
  tile.id = entry.require("id").integer(1U, max_tile_id).value_or(0);
  tile.tileset = map_text(entry["tileset"]);
  tile.class_name = map_text(entry["class"]);
  tile.properties = map_properties(entry);
  for (const JsonValue shape : entry["shapes"].items()) tile.shapes.push_back(map_object(shape));
  tile.animated = static_cast<bool>(entry["clip"]);
  tile.art = map_text(entry.require(tile.animated ? "clip" : "frame"));
  tile.size = map_vec2(entry.require("size"), {1, 1});
  if (!(tile.size.x > 0 && tile.size.y > 0)) entry["size"].report_expected("sides above 0");
  tile.offset = map_vec2(entry["offset"]);
  tile.visible = map_rect(entry.require("visible"));
  tile.base = map_vec2(entry.require("base"));
  tile.footprint = map_size(entry["footprint"], max_footprint_cells);
  tile.probability = static_cast<float>(entry["probability"].number(0, max_map_number).value_or(1));
  return tile;
}

MapLayer map_layer(JsonValue entry) {
  MapLayer layer;
  layer.name = map_text(entry.require("name"));
  layer.group = map_text(entry["group"]);
  layer.class_name = map_text(entry["class"]);
  layer.kind = static_cast<LayerKind>(entry.require("kind").choice(layer_kind_names).value_or(0));
  layer.depth_layer =
      entry.require("depthLayer").integer(-max_depth_layer, max_depth_layer).value_or(0);
  layer.properties = map_properties(entry);
  layer.visible = entry["visible"].boolean().value_or(true);
  layer.color = map_color(entry["color"], layer.color);
  layer.offset = map_vec2(entry["offset"]);
  layer.parallax = map_vec2(entry["parallax"], layer.parallax);
  layer.parallax_scale = static_cast<float>(
      entry["parallaxScale"].number(min_parallax_scale, max_parallax_scale).value_or(1));
  layer.parallax_pivot = map_vec2(entry["parallaxPivot"]);
  layer.image = entry["image"].integer(1U, max_tile_id).value_or(0);
  layer.repeat_x = entry["repeatX"].boolean().value_or(false);
  layer.repeat_y = entry["repeatY"].boolean().value_or(false);
  layer.drift = map_vec2(entry["drift"]);
  layer.backdrop = entry["backdrop"].boolean().value_or(false);
  layer.blend = static_cast<BlendMode>(entry["blend"].choice(blend_mode_names).value_or(0));
  layer.keeps_order = entry["keepsOrder"].boolean().value_or(false);
  return layer;
}

Point map_point(JsonValue value, std::int32_t max) {
  const auto pair = value.tuple<std::int32_t, 2>(-max, max);
  return pair ? Point{(*pair)[0], (*pair)[1]} : Point{};
}

StaggerAxis map_axis(JsonValue value) {
  return static_cast<StaggerAxis>(value.choice(stagger_axis_names).value_or(0));
}

Projection map_projection(JsonValue root) {
  Projection projection{
      static_cast<Orientation>(root.require("orientation").choice(orientation_names).value_or(0)),
      map_size(root.require("tileSize"), max_tile_px)};
  if (projection.orientation == Orientation::orthogonal) {
    projection.skew = map_point(root["skew"], max_tile_px);
    if (root["skew"] && cell_steps(projection).determinant() == 0)
      root["skew"].report(codes::map_inconsistent, "with this skew, the cells have no area");
  } else if (const JsonValue hexagon = root["hexagon"]; hexagon.expect_object()) {
    projection.hex_axis = map_axis(hexagon.require("axis"));
    projection.hex_side = hexagon.require("side").integer(0, max_tile_px).value_or(0);
  }
  return projection;
}

std::vector<EditorItem> map_editor_items(JsonValue list) {
  std::vector<EditorItem> items;
  for (const JsonValue entry : list.items()) {
    if (!entry.expect_object()) continue;
    items.push_back({map_text(entry["name"]), map_text(entry["class"]), map_properties(entry),
                     map_editor_items(entry["children"])});
  }
  return items;
}

MapInfo map_info(JsonValue root) {
  MapInfo info;
  info.projection = map_projection(root);
  info.chunk_tiles = root.require("chunkTiles").integer(1, 1 << 13).value_or(1);
  if (!std::has_single_bit(static_cast<std::uint32_t>(info.chunk_tiles)))
    root["chunkTiles"].report_expected("a power of two");
  info.render_order =
      static_cast<RenderOrder>(root["renderOrder"].choice(render_order_names).value_or(0));
  info.page = map_rect(root["page"]);
  info.parallax_origin = map_vec2(root["parallaxOrigin"]);
  info.background = map_color(root["background"], {});
  info.class_name = map_text(root["class"]);
  info.properties = map_properties(root);
  if (const JsonValue grid = root["editorGrid"]; grid.expect_object()) {
    info.editor_grid = {map_axis(grid["axis"]), grid["even"].boolean().value_or(false),
                        map_point(grid["origin"], 1 << 24)};
  }
  info.tilesets = map_editor_items(root["tilesets"]);
  info.groups = map_editor_items(root["groups"]);
  info.project_properties = read_properties(root["projectProperties"]);
  return info;
}

LinkedFile linked_file(JsonValue entry, const std::filesystem::path& map) {
  if (!entry.expect_object()) return {};
  const std::filesystem::path name = path_from_utf8(map_text(entry.require("file")));
  return {normal_path(map.parent_path() / name), entry["crc32"].integer(0U, UINT32_MAX)};
}

bool expect_tile(const MapData& map, std::uint32_t id, JsonValue at) {
  if (id == 0 || tile_by_id(map.tiles, id) != nullptr) return true;
  at.report(codes::map_inconsistent, concat("tile ", id, " is not among the map's tiles"));
  return false;
}

void read_chunk_cells(JsonValue chunk, const MapData& map, LayerKind kind,
                      MapData::LayerContent& content) {
  const std::int32_t side = map.info.chunk_tiles;
  const std::int32_t max = (max_world_coordinate + 1) / side;
  const auto x = chunk.require("x").integer(-max, max);
  const auto y = chunk.require("y").integer(-max, max);
  const auto tiles = chunk.require("tiles").items();
  auto offsets = chunk["offsets"].items();
  if (!x || !y) return;
  const Rect cells = cells_of_chunk({*x, *y}, side);
  if (std::ssize(tiles) != side * side || (!offsets.empty() && offsets.size() != tiles.size())) {
    return chunk.report(codes::map_inconsistent,
                        concat("the chunk has ", tiles.size(), " tiles and ", offsets.size(),
                               " offsets for ", cells.size(), " cells"));
  }
  if (kind == LayerKind::tiles && !contains(content.ground->covered(), cells))
    return chunk.report(codes::map_inconsistent, "the chunk lies outside its depth table");
  std::int32_t index = 0;
  for (const JsonValue tile : tiles) {
    MapCell cell = unpack_tile(tile.integer(0U, UINT32_MAX).value_or(0));
    if (!offsets.empty()) {
      cell.height_offset =
          (*offsets).integer<std::int16_t>(-2 * max_height, 2 * max_height).value_or(0);
      ++offsets;
    }
    if (kind == LayerKind::tiles && !expect_tile(map, cell.tile, tile)) return;
    content.cells.set({cells.x + index % side, cells.y + index / side}, cell);
    ++index;
  }
}

Rect cells_of_object(const MapObject& object, const Projection& projection) {
  if (projection.is_hexagonal()) {
    Rect cells = rect_at(projection.cell_at(object.position), {1, 1});
    for (const Vec2 point : object.points)
      cells = united(cells, rect_at(projection.cell_at(object.position + point), {1, 1}));
    return cells;
  }
  Vec2 min = object.points.empty() ? Vec2{} : object.points.front();
  Vec2 max = min;
  for (const Vec2 point : object.points) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }
  max = max + object.position;
  const Point first = cell_of(object.position + min);
  const Point end = cell_of({std::ceil(max.x), std::ceil(max.y)});
  return rect_at(first, {std::max(1, end.x - first.x), std::max(1, end.y - first.y)});
}

void read_layer_objects(JsonValue chunks, const MapData& map, MapLayer& layer,
                        MapData::LayerContent& content) {
  std::vector<std::pair<std::uint32_t, JsonValue>> entries;
  for (const JsonValue chunk : chunks.items()) {
    if (!chunk.expect_object()) continue;
    for (const JsonValue entry : chunk.require("objects").items())
      entries.emplace_back(entry.require("order").integer(0U, UINT32_MAX).value_or(0), entry);
  }
  sort_by_key(entries, [](const auto& entry) { return entry.first; });
  for (const auto& [order, entry] : entries) {
    const MapObject& object = layer.objects.emplace_back(map_object(entry));
    expect_tile(map, object.tile, entry);
    content.object_cells.push_back(cells_of_object(object, map.info.projection));
  }
}

void add_map_layer(JsonValue entry, MapData& map) {
  MapLayer& layer = map.layers.emplace_back(map_layer(entry));
  auto& content =
      map.contents.emplace_back(MapData::LayerContent{ChunkedCells(map.info.chunk_tiles)});
  for (DepthTable& table : map.tables) {
    if (content.ground == nullptr || table.options().layer == layer.depth_layer)
      content.ground = &table;
  }
  if (layer.kind == LayerKind::tiles &&
      (content.ground == nullptr || content.ground->options().layer != layer.depth_layer)) {
    return entry.report(codes::map_inconsistent,
                        concat("the depth file has no table for layer ", layer.depth_layer));
  }
  expect_tile(map, layer.image, entry);
  if (layer.kind == LayerKind::objects) {
    read_layer_objects(entry["chunks"], map, layer, content);
  } else if (layer.kind != LayerKind::image) {
    for (const JsonValue chunk : entry["chunks"].items()) {
      if (chunk.expect_object()) read_chunk_cells(chunk, map, layer.kind, content);
    }
  }
}

void read_map_content(JsonValue root, MapData& map) {
  for (const DepthTable& table : map.tables) {
    if (table.options().orientation != map.info.projection.orientation)
      root["depth"].report(codes::map_inconsistent, "the depth file has another orientation");
  }
  for (const JsonValue entry : root.require("tiles").items()) {
    MapTile tile = map_tile(entry);
    if (!map.tiles.empty() && tile.id <= map.tiles.back().id)
      entry.report(codes::map_inconsistent, "the tiles are not listed by rising id");
    map.tiles.push_back(std::move(tile));
  }
  const std::string actor_name = map_text(root.require("actorLayer"));
  std::optional<std::size_t> actor_layer;
  for (const JsonValue entry : root.require("layers").items()) {
    if (!entry.expect_object()) continue;
    add_map_layer(entry, map);
    if (map.layers.back().name == actor_name && (!actor_layer || entry["actors"].boolean() == true))
      actor_layer = map.layers.size() - 1;
  }
  if (!actor_layer)
    root["actorLayer"].report(codes::unknown_layer, "no layer is named " + in_quotes(actor_name));
  map.actor_layer = actor_layer.value_or(0);
}

}  // namespace

Result<TileMap> load_map(const std::filesystem::path& path, const LoadOptions& options) {
  ASSET_TRY(const Bytes bytes, read_linked({path, std::nullopt}, options));
  ASSET_TRY(const auto document, parse_json(bytes, to_utf8(path), JsonSyntax::strict));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!expect_format(root, "map", map_version, JsonSyntax::strict)) return Error(faults);
  auto map = std::make_unique<MapData>();
  map->info = map_info(root);
  map->atlas = linked_file(root["atlas"], path);
  map->source_folder = path.parent_path() / path_from_utf8(map_text(root["sourceFolder"]));
  const LinkedFile depth = linked_file(root.require("depth"), path);
  if (faults.has_errors()) return Error(faults);
  ASSET_TRY(const Bytes depth_bytes, read_linked(depth, options));
  ASSET_TRY(map->tables, parse_depth_tables(depth_bytes, to_utf8(depth.path)));
  read_map_content(root, *map);
  if (faults.has_errors()) return Error(faults);
  return TileMap(std::move(map));
}

}  // namespace asset
