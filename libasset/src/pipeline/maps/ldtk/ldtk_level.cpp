#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"

namespace asset::ldtk {
namespace {

Rgba color_of(JsonValue value) {
  const std::string text = text_of(value);
  if (text.empty()) return {};
  const Result<Rgba> color = parse_color(text);
  if (!color) value.report_expected("a colour, as in #40465B");
  return color ? *color : Rgba{};
}

// The settings that all kinds of layer have.
MapLayer read_layer_settings(const Level& level, JsonValue entry) {
  MapLayer layer{.name = text_of(entry.require("__identifier"))};
  layer.visible = entry["visible"].boolean().value_or(true);
  layer.color.a = static_cast<std::uint8_t>(std::lround(255 * fraction_of(entry["__opacity"], 1)));
  layer.offset = to_vec2({pixels_of(entry["__pxTotalOffsetX"], pixels_of(entry["pxOffsetX"])),
                          pixels_of(entry["__pxTotalOffsetY"], pixels_of(entry["pxOffsetY"]))});
  const JsonValue definition = level.project.layer_definition(entry["layerDefUid"]);
  const auto factor = [&](const char* key) {
    const JsonValue value = definition[definition[key] ? key : "parallaxFactor"];
    return static_cast<float>(unless_null(value).number(-1000, 1000).value_or(0));
  };
  const Vec2 factors{factor("parallaxFactorX"), factor("parallaxFactorY")};
  layer.parallax = Vec2{1, 1} - factors;
  if (layer.parallax.x != 1 && definition["parallaxScaling"].boolean().value_or(true)) {
    // LDtk scales about the level's corner, and shifts by the camera's distance from there.
    const Vec2 middle = level.map.info.parallax_origin;
    layer.parallax_scale = std::max(0.01F, layer.parallax.x);
    layer.parallax_pivot =
        Vec2{factors.x * middle.x, factors.y * middle.y} * (1 / (1 - layer.parallax_scale));
  }
  layer.properties.add("gridSize", number_value(pixels_of(entry["__gridSize"])));
  if (entry["iid"]) layer.properties.add("iid", {text_of(entry["iid"])});
  return layer;
}

void describe_values(JsonValue definition, Properties& properties) {
  std::map<std::int32_t, std::string> groups;
  for (const JsonValue group : unless_null(definition["intGridValuesGroups"]).items())
    groups[uid_of(group["uid"]).value_or(0)] = text_of(group["identifier"]);
  std::int32_t count = 0;
  for (const JsonValue value : definition["intGridValues"].items()) {
    // Before version 0.8, the position in the list was the value.
    const std::string prefix = concat("values.", uid_of(value["value"]).value_or(++count), '.');
    for (const auto& [key, text] : {std::pair{"name", text_of(value["identifier"])},
                                    {"color", text_of(value["color"])},
                                    {"group", groups[uid_of(value["groupUid"]).value_or(0)]}}) {
      if (!text.empty()) properties.add(prefix + key, {text});
    }
  }
}

// Returns the values row by row, or nothing after an error.
std::vector<std::uint32_t> read_int_grid(JsonValue entry, Size size) {
  std::vector<std::uint32_t> values;
  if (const JsonValue list = entry["intGridCsv"]) {
    if (std::ssize(list.items()) != size.area()) {
      list.report(codes::layer_length_wrong,
                  concat("the layer has ", list.items().size(), " values for ", size, " cells"));
      return {};
    }
    for (const JsonValue item : list.items()) {
      const auto value = item.integer(0U, max_tile_id);
      if (!value) return {};
      values.push_back(*value);
    }
    return values;
  }
  // Before version 0.8: only the cells that are set, with values from 0.
  values.resize(static_cast<std::size_t>(size.area()));
  for (const JsonValue item : entry["intGrid"].items()) {
    const auto index = item.require("coordId").integer(0U, UINT32_MAX);
    const auto value = item.require("v").integer<std::int32_t>(-1, max_tile_id - 1);
    if (!index || !value) return {};
    if (*index < values.size()) values[*index] = static_cast<std::uint32_t>(*value + 1);
  }
  return values;
}

Result<void> add_int_grid(Level& level, JsonValue entry, MapLayer layer) {
  SourceMap& map = level.map;
  const std::int32_t cell_px = level.project.cell_px;
  const std::int32_t grid_px = entry.require("__gridSize").integer(1, max_tile_px).value_or(1);
  const Size size{entry.require("__cWid").integer(0, max_px).value_or(0),
                  entry.require("__cHei").integer(0, max_px).value_or(0)};
  ASSET_CHECK(check_cell_count(size, 1));
  const std::vector<std::uint32_t> values = read_int_grid(entry, size);
  if (values.empty()) return {};
  layer.kind = LayerKind::data;
  describe_values(level.project.layer_definition(entry["layerDefUid"]), layer.properties);
  SourceLayer& source = level.add_layer(std::move(layer), entry);
  for_each_cell(map.grid, [&](Point cell) {
    const Point own{cell.x * cell_px / grid_px, cell.y * cell_px / grid_px};
    const Rect all = rect_at({}, size);
    source.cells.push_back(holds(all, own) ? values[index_in(all, own)] : 0);
  });
  if (source.layer.name != level.project.options.height_layer) return {};
  map.heights.clear();
  for (const std::uint32_t value : source.cells)
    map.heights.push_back(static_cast<std::int16_t>(std::min<std::uint32_t>(value, INT16_MAX)));
  return {};
}

Result<void> read_layer(Level& level, JsonValue entry) {
  constexpr std::string_view types[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
  const auto type = entry.require("__type").choice(types);
  if (!type) return {};
  MapLayer layer = read_layer_settings(level, entry);
  if (types[*type] == "Entities") {
    add_entity_layer(level, entry, std::move(layer));
    return {};
  }
  if (types[*type] == "IntGrid") {
    ASSET_CHECK(add_int_grid(level, entry, layer));
    if (entry["autoLayerTiles"].items().empty()) return {};
    layer.group = layer.name;
    layer.name += ".tiles";
  }
  add_tile_layers(level, entry, layer);
  return {};
}

Result<SourceMap> read_level(Project& project, JsonValue entry) {
  Level level{project};
  const Size size = level.size_px = {entry.require("pxWid").integer(1, max_px).value_or(1),
                                     entry.require("pxHei").integer(1, max_px).value_or(1)};
  SourceMap& map = level.map;
  const std::int32_t cell_px = project.cell_px;
  map.grid = {0, 0, (size.width + cell_px - 1) / cell_px, (size.height + cell_px - 1) / cell_px};
  map.info.projection = {Orientation::orthogonal, {cell_px, cell_px}};
  map.editor_bounds = map.info.page = {0, 0, to_vec2(size).x, to_vec2(size).y};
  map.info.parallax_origin = to_vec2(size) * 0.5F;
  map.info.background = color_of(entry["__bgColor"]);
  map.info.properties = read_fields(level, entry, cell_px, {});
  if (entry["iid"]) map.info.properties.add("__iid", {text_of(entry["iid"])});
  add_background(level, entry);

  std::vector<JsonValue> layers;
  for (const JsonValue layer : entry.require("layerInstances").items()) {
    if (layer.expect_object()) layers.push_back(layer);
  }
  std::reverse(layers.begin(), layers.end());  // LDtk lists the top one first.
  for (const JsonValue layer : layers) {
    ASSET_CHECK(check_cell_count(map.grid.size(), map.layers.size() + 1));
    ASSET_CHECK(read_layer(level, layer));
  }
  ASSET_CHECK(check_cell_count(map.grid.size(), map.layers.size()));
  if (project.options.all_tiles) level.tiles.use_all();
  return std::move(map);
}

}  // namespace

Result<SourceMap> import_level(Project& project, JsonValue entry) {
  const std::string file = text_of(entry["externalRelPath"]);
  if (file.empty() || unless_null(entry["layerInstances"])) return read_level(project, entry);
  const std::filesystem::path path = resolve_reference(project.folder, file);
  const Result<Bytes> bytes = project.job.inputs.read(path);
  if (!bytes && bytes.error().code() == codes::file_missing) {
    return Error(codes::file_missing, entry["externalRelPath"].place(),
                 concat("the level ", to_utf8(path), " is missing"));
  }
  if (!bytes) return bytes.error();
  ASSET_TRY(const JsonDocument document, parse_json(*bytes, to_utf8(path), JsonSyntax::typed));
  const JsonValue root(document, project.job.log);
  if (!root.expect_object()) return Error(codes::already_reported);
  return read_level(project, root);
}

}  // namespace asset::ldtk
