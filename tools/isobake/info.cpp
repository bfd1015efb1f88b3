#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "isobake/baked_file.hpp"
#include "isobake/commands.hpp"
#include "isobake/world_file.hpp"
#include "pipeline/maps/bake/map_writer.hpp"

namespace asset::isobake {
namespace {

Json describe_table(const DepthTable& table, std::string& listing) {
  const DepthTableOptions& options = table.options();
  std::int32_t lowest = max_height;
  std::int32_t highest = -max_height;
  const std::vector<Point> stored = table.stored_chunks();
  if (std::ssize(stored) < table.chunk_count())
    lowest = highest = options.sparse_height.value_or(0);
  const Rect grid = rect_at(options.origin, options.size);
  for (const Point chunk : stored) {
    for_each_cell(intersection(cells_of_chunk(chunk, options.chunk_tiles), grid), [&](Point cell) {
      lowest = std::min(lowest, table.height_at(cell));
      highest = std::max(highest, table.height_at(cell));
    });
  }
  listing +=
      concat("table ", options.layer, ": ", options.size, " cells from (", options.origin.x, ", ",
             options.origin.y, "), heights ", lowest, " to ", highest, ", ", table.chunk_count(),
             " of at most ", count_of(options.max_chunks, "chunk"), " of ", options.chunk_tiles,
             ", covering ", table.covered(),
             options.sparse_height ? concat(", sparse with ", stored.size(), " stored") : "", '\n');
  return JsonObject()
      .add("layer", options.layer)
      .add("origin", options.origin)
      .add("size", options.size)
      .add("covered", table.covered())
      .add("chunkTiles", options.chunk_tiles)
      .add("chunks", table.chunk_count())
      .add("storedChunks", stored.size())
      .add("maxChunks", options.max_chunks)
      .add("cells", table.cell_count())
      .add("lowest", lowest)
      .add("highest", highest);
}

void describe_map(const TileMap& map, cli::Outcome& outcome) {
  std::vector<Json> layers;
  for (const MapLayer& layer : map.layers()) {
    const std::string_view kind = layer_kind_names[static_cast<std::size_t>(layer.kind)];
    const std::string_view blend = blend_mode_names[static_cast<std::size_t>(layer.blend)];
    outcome.listing +=
        concat("layer ", in_quotes(printable(layer.name)), ": ",
               layer.kind == LayerKind::objects ? count_of(std::ssize(layer.objects), "object")
                                                : std::string(kind),
               ", depth layer ", layer.depth_layer, layer.visible ? "" : ", hidden",
               layer.blend == BlendMode::normal ? "" : concat(", blend mode ", blend),
               layers.size() == map.actor_layer() ? ", takes the actors\n" : "\n");
    layers.push_back(JsonObject()
                         .add("name", layer.name)
                         .add("kind", kind)
                         .add("depthLayer", layer.depth_layer)
                         .add("visible", layer.visible)
                         .add("blend", blend)
                         .add("objects", layer.objects.size())
                         .add("properties", properties_json(layer.properties)));
  }
  const Size cell = map.info().projection.tile;
  outcome.summary +=
      concat(", ", count_of(std::ssize(layers), "layer"), " and ",
             count_of(std::ssize(map.tiles()), "tile"), " on cells of ", cell, " px");
  outcome.json.add("tileSize", cell)
      .add("tiles", map.tiles().size())
      .add("actorLayer", map.layers()[map.actor_layer()].name)
      .add("properties", properties_json(map.info().properties))
      .add("layers", Json::list(layers));
}

Result<cli::Outcome> run_info(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const BakedFile file, load_baked_file(arguments, job));
  if (!file.worlds.empty()) return describe_worlds(arguments.text("FILE"), file.worlds);
  cli::Outcome outcome;
  std::vector<Json> tables;
  std::string_view orientation = orientation_names[0];
  for (const DepthTable* table : file.tables()) {
    tables.push_back(describe_table(*table, outcome.listing));
    orientation = orientation_names[static_cast<std::size_t>(table->options().orientation)];
  }
  if (file.map && file.map->info().projection.is_hexagonal()) orientation = "hexagonal";
  if (file.map && file.map->info().projection.skew != Point{}) orientation = "oblique";
  outcome.summary = concat(arguments.text("FILE"), ": ", orientation, ", with ",
                           count_of(std::ssize(tables), "depth table"));
  outcome.json.add("orientation", orientation).add("tables", Json::list(tables));
  if (file.map) describe_map(*file.map, outcome);
  return outcome;
}

}  // namespace

cli::Command info_command() {
  return {"info",
          "List the tables and layers of a baked file, or the maps of a world",
          {baked_file_operand()},
          {no_verify_flag()},
          {"isobake info build/level1.map.json"},
          run_info};
}

}  // namespace asset::isobake
