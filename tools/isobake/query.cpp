#include <fmt/format.h>

#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>

#include "core/try.hpp"
#include "iso/grid.hpp"
#include "isobake/baked_file.hpp"
#include "isobake/commands.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/maps/bake/map_writer.hpp"

namespace asset::isobake {
namespace {

Json query_map(const TileMap& map, Point cell, std::string& listing) {
  std::vector<Json> found;
  std::vector<const MapObject*> objects;
  for (std::size_t i = 0; i < map.layers().size(); ++i) {
    const auto add = [&](const char* kind, std::uint32_t id, const std::string& class_name,
                         const Properties& properties) {
      const std::string& layer = map.layers()[i].name;
      const Json values = properties_json(properties);
      listing +=
          printable(concat(in_quotes(layer), ": ", kind, ' ', id, class_name.empty() ? "" : " ",
                           class_name, properties.empty() ? "" : ' ' + values.text())) +
          '\n';
      found.push_back(JsonObject()
                          .add("layer", layer)
                          .add(kind, id)
                          .add("class", class_name)
                          .add("properties", values));
    };
    if (const MapTile* tile = map.tile_at(i, cell)) {
      add("tile", tile->id, tile->class_name, tile->properties);
    } else if (map.layers()[i].kind == LayerKind::data) {
      add("value", map.cell(i, cell).tile, {}, {});
    }
    map.objects_at(i, cell, objects);
    for (const MapObject* object : objects)
      add("object", object->id, object->class_name, object->properties);
  }
  return Json::list(found);
}

Result<Point> cell_from_editor(const BakedFile& file, Point cell) {
  if (!file.map) {
    return Error(codes::usage, {}, "--editor-cell needs a map, and not a depth file",
                 "name the .map.json");
  }
  constexpr std::int32_t beyond_any_map = 1 << 28;
  return file.map->info().editor_grid.to_map({std::clamp(cell.x, -beyond_any_map, beyond_any_map),
                                              std::clamp(cell.y, -beyond_any_map, beyond_any_map)});
}

Result<cli::Outcome> run_query(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const std::int64_t x, arguments.integer("X", INT32_MIN, INT32_MAX, 0));
  ASSET_TRY(const std::int64_t y, arguments.integer("Y", INT32_MIN, INT32_MAX, 0));
  Point cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  ASSET_TRY(const BakedFile file, load_baked_file(arguments, job));
  if (!file.worlds.empty()) {
    return Error(codes::wrong_kind, {arguments.text("FILE")},
                 "this is the index of a world, which has no cells", "name one of its maps");
  }
  if (arguments.has("--editor-cell")) {
    ASSET_TRY(cell, cell_from_editor(file, cell));
  }
  cli::Outcome outcome;
  std::vector<Json> layers;
  Rect covered;
  for (const DepthTable* table : file.tables()) {
    covered = united(covered, table->covered());
    if (!table->covers(cell)) continue;
    const std::int32_t layer = table->options().layer;
    const std::uint32_t key = table->key_at(cell);
    const Point chunk = chunk_of(cell, table->options().chunk_tiles);
    outcome.listing += fmt::format("layer {0}: height {1}, key {2} ({2:#010x}), chunk ({3}, {4})\n",
                                   layer, table->height_at(cell), key, chunk.x, chunk.y);
    layers.push_back(JsonObject()
                         .add("layer", layer)
                         .add("height", table->height_at(cell))
                         .add("key", key)
                         .add("chunk", chunk));
  }
  if (layers.empty()) {
    return Error(
        codes::cell_not_covered, {arguments.text("FILE")},
        concat("cell (", cell.x, ", ", cell.y, ") is outside the covered cells (", covered.x, ", ",
               covered.y, ") to (", covered.right() - 1, ", ", covered.bottom() - 1, ')'),
        "ask for one of those");
  }
  outcome.json.add("cell", cell).add("layers", Json::list(layers));
  if (file.map) outcome.json.add("contents", query_map(*file.map, cell, outcome.listing));
  return outcome;
}

}  // namespace

cli::Command query_command() {
  return {"query",
          "Show a cell's height and key, and in a map all that is there",
          {baked_file_operand(), {"X", "The cell's x"}, {"Y", "The cell's y"}},
          {no_verify_flag(),
           {"--editor-cell", "", "X and Y are the column and row that the map's editor shows"}},
          {"isobake query build/level1.depth.json 2 -3",
           "isobake query build/level1.map.json 7 4 --json"},
          run_query};
}

}  // namespace asset::isobake
