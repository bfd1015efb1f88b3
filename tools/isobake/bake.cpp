#include <algorithm>
#include <asset/iso/depth_key.hpp>
#include <bit>

#include "cli/format_report.hpp"
#include "cli/pack_flags.hpp"
#include "core/try.hpp"
#include "isobake/commands.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/maps/bake/bake_map.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"

namespace asset::isobake {
namespace {

Result<Point> read_pair(const cli::Arguments& arguments, std::string_view flag, std::int32_t max) {
  const std::string text = arguments.text(flag, "0,0");
  const auto parts = split(text, ',');
  const auto first = parse_integer(trim(parts.front()), -max, max);
  const auto second = parse_integer(trim(parts.back()), -max, max);
  if (parts.size() == 2 && first && second)
    return Point{static_cast<std::int32_t>(*first), static_cast<std::int32_t>(*second)};
  return for_flag(
      flag,
      unexpected_value(concat("two whole numbers from ", -max, " to ", max, ", as in 0,32"), text));
}

Result<BakeOptions> read_bake_options(const cli::Arguments& arguments, LogSink& log) {
  BakeOptions options{.height_layer = arguments.text("--height-layer"),
                      .level = arguments.text("--level"),
                      .actor_layer = arguments.text("--actor-layer"),
                      .binary = arguments.has("--binary"),
                      .all_tiles = arguments.has("--all-tiles"),
                      .shared_atlas = arguments.path("--atlas"),
                      .pages_may_grow = !arguments.has("--max-size")};
  ASSET_TRY(const std::int64_t chunk, arguments.integer("--chunk", 1, 1024, 16));
  if (!std::has_single_bit(static_cast<std::uint32_t>(chunk)))
    return for_flag("--chunk", unexpected_value("a power of two", arguments.text("--chunk")));
  options.chunk_tiles = static_cast<std::int32_t>(chunk);
  ASSET_TRY(const std::int64_t cap, arguments.integer("--max-chunks", 1, INT32_MAX, 1));
  if (arguments.has("--max-chunks")) options.max_chunks = static_cast<std::int32_t>(cap);
  ASSET_TRY(const std::int64_t layer,
            arguments.integer("--layer", -max_depth_layer, max_depth_layer, 0));
  options.first_layer = static_cast<std::int32_t>(layer);
  ASSET_TRY(options.origin, read_pair(arguments, "--origin", max_world_coordinate));
  ASSET_TRY(const Point range, read_pair(arguments, "--height-range", max_height));
  if (arguments.has("--height-range")) options.height_range = HeightRange{range.x, range.y};
  for (const FlagValue& flag : cli::given_settings(arguments)) {
    const Result<void> applied = flag.setting->apply(options.packing, flag.text);
    if (!applied) return for_flag(flag.setting->flag, applied.error());
  }
  ASSET_CHECK(as_usage_error(settle_formats(options.packing, log)));
  if (!options.shared_atlas.empty() && !options.packing.has_format(PageFormat::png)) {
    return Error(codes::usage, {},
                 "a shared atlas needs lossless pages, since each bake reads them",
                 "add png to --format");
  }
  return options;
}

std::string counted(std::size_t count, std::string_view noun) {
  return count_of(static_cast<std::int64_t>(count), noun);
}

cli::Outcome outcome_of_map(const BakedMapReport& baked) {
  cli::Outcome outcome{.main_output = baked.map.empty() ? baked.depth : baked.map};
  outcome.summary =
      concat(to_utf8(outcome.main_output), ": ", baked.grid.size(), " cells, ",
             counted(baked.tables, "depth table"), " of ", count_of(baked.chunks, "chunk"));
  outcome.json.add("depth", to_utf8(baked.depth))
      .add("origin", baked.grid.origin())
      .add("size", baked.grid.size())
      .add("tables", baked.tables)
      .add("chunks", baked.chunks);
  if (baked.map.empty()) return outcome;
  outcome.summary +=
      concat(", ", counted(baked.layers, "layer"), ", ", counted(baked.tiles, "tile"), ", ",
             counted(baked.objects, "object"), "; actors go in ", in_quotes(baked.actor_layer));
  outcome.json.add("map", to_utf8(baked.map))
      .add("layers", baked.layers)
      .add("tiles", baked.tiles)
      .add("objects", baked.objects)
      .add("actorLayer", baked.actor_layer);
  return outcome;
}

cli::Outcome outcome_of_worlds(const BakeReport& baked, JobLog& log) {
  constexpr std::size_t max_named_layers = 3;
  std::vector<Json> maps;
  std::vector<std::string> actor_layers;
  std::size_t objects = 0;
  for (const BakedMapReport& map : baked.maps) {
    cli::Outcome own = outcome_of_map(map);
    log.note(std::move(own.summary));
    maps.push_back(JsonObject().add("name", map.name).add_all(own.json));
    objects += map.objects;
    const std::string layer = in_quotes(map.actor_layer);
    if (std::ranges::find(actor_layers, layer) == actor_layers.end()) actor_layers.push_back(layer);
  }
  cli::Outcome outcome{.main_output = baked.world};
  outcome.summary = concat(to_utf8(baked.world), ": ", counted(maps.size(), "map"), " in ",
                           counted(baked.worlds, "world"), ", ", counted(objects, "object"));
  for (std::size_t i = 0; i < std::min(actor_layers.size(), max_named_layers); ++i)
    outcome.summary += (i == 0 ? "; actors go in " : " or ") + actor_layers[i];
  if (actor_layers.size() > max_named_layers) outcome.summary += " or others, which -v names";
  outcome.json.add("world", to_utf8(baked.world))
      .add("worlds", baked.worlds)
      .add("maps", Json::list(maps));
  return outcome;
}

Result<cli::Outcome> run_bake(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const BakeOptions options, read_bake_options(arguments, job.log));
  ASSET_TRY(const BakeReport baked,
            bake_map(arguments.path("MAP"), arguments.path("--output"), options, job));
  cli::Outcome outcome =
      baked.world.empty() ? outcome_of_map(baked.maps.front()) : outcome_of_worlds(baked, job.log);
  if (!baked.atlas.empty()) outcome.json.add("atlas", to_utf8(baked.atlas));
  cli::report_cuts(baked.cuts, outcome);
  cli::report_formats(baked.costs, outcome);
  outcome.json.add("changed", baked.changed_files);
  if (baked.changed_files == 0) outcome.summary += ", unchanged";
  return outcome;
}

}  // namespace

cli::Command bake_command() {
  std::vector<cli::Flag> flags{
      {"-o,--output", "DIR/NAME", "Writes NAME.map.json or NAME.world.json, and their parts", true},
      {"--binary", "", "Write NAME.depth.bin in the place of NAME.depth.json"},
      {"--chunk", "N", "Cells along a chunk's side, a power of two (default: 16)"},
      {"--max-chunks", "N", "Chunks that a table may grow to (default: what the map needs)"},
      {"--layer", "N", "Add this to every depth layer (default: 0)"},
      {"--origin", "X,Y", "Move the map by so many cells (default: 0,0)"},
      {"--height-range", "BLACK,WHITE", "Scale a PNG's grey levels to these heights"},
      {"--height-layer", "NAME", "Take the heights from this IntGrid of an LDtk project"},
      {"--level", "NAME", "Bake only this level of an LDtk project or a world"},
      {"--actor-layer", "NAME", "The layer that actors are sorted into"},
      {"--all-tiles", "", "Keep the tiles that the map does not use too"},
      {"--atlas", "SHARED", "Use this atlas, making it or adding to it as needed"}};
  constexpr std::string_view also_taken[] = {"--no-trim", "--format", "--mipmaps", "--zstd",
                                             "--quality"};
  for (const Setting& setting : pack_settings()) {
    if (setting.scope != Setting::Scope::atlas && std::ranges::count(also_taken, setting.flag) == 0)
      continue;
    flags.push_back(cli::flag_of(setting));
    if (setting.flag == "--extrude")
      flags.back().help = "Repeat each tile's edge texels (default: 1)";
  }
  return {"bake",
          "Bake a map, a world, or a grid of heights",
          {{"MAP", "A Tiled map or world, an LDtk project, a Flare map, or heights as CSV or PNG"}},
          flags,
          {"isobake bake level1.tmx -o build/level1", "isobake bake game.ldtk -o build/game",
           "isobake bake heights.csv --origin=-32,-32 --binary -o build/world",
           "isobake bake mods/campaign/maps/harbor.txt --atlas build/tiles -o build/harbor"},
          run_bake};
}

}  // namespace asset::isobake
