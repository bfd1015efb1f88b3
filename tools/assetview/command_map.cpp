#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/pictures/world_picture.hpp"
#include "world/formats.hpp"

namespace asset::view {
namespace {

Result<MapShot> read_map_shot(const cli::Arguments& arguments) {
  constexpr std::string_view orders[] = {"occlusion", "row"};
  constexpr std::string_view overlay_names[] = {"depth", "heights", "chunks"};
  MapShot shot{.map = arguments.path("MAP"),
               .sprites = arguments.path("--sprites"),
               .hidden_layers = arguments.all("--hide"),
               .shown_layers = arguments.all("--show"),
               .view = {.parallax = arguments.has("--parallax")}};
  ASSET_TRY(const std::size_t order, arguments.choice("--order", orders, 0));
  shot.view.order = static_cast<DepthOrder>(order);
  ASSET_TRY(shot.view.time_us, read_time_us(arguments));
  ASSET_TRY(const unsigned overlays, read_overlays(arguments, overlay_names));
  shot.overlays = {(overlays & 1) != 0, (overlays & 2) != 0, (overlays & 4) != 0};
  if (arguments.has("--actor") != arguments.has("--sprites"))
    return Error(codes::usage, {}, "--actor and --sprites go together", "give both");
  for (const std::string& text : arguments.all("--actor")) {
    const std::size_t at = text.rfind('@');
    const Result<Vec2> position = parse_point(at == std::string::npos ? "" : text.substr(at + 1));
    if (!position) return for_flag("--actor", unexpected_value("CLIP@X,Y, as in idle@4.5,7", text));
    shot.actors.push_back({text.substr(0, at), *position});
  }
  return shot;
}

Result<cli::Outcome> run_map(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_output(arguments, AlsoWrites::nothing, Zoom::fractional));
  ASSET_TRY(const MapShot shot, read_map_shot(arguments));
  const LoadOptions options = read_load_options(arguments, job);
  ASSET_TRY(const Bytes bytes, job.inputs.read(shot.map));
  if (!is_world_index(bytes)) {
    for (const char* flag : {"--world", "--depth"}) {
      if (arguments.has(flag)) return inapplicable_flag(flag, "to one map");
    }
    return write_view(output, render_map(shot, options, output, job), job);
  }
  WorldChoice choice{arguments.text("--world")};
  ASSET_TRY(const std::int64_t depth, arguments.integer("--depth", -max_world_px, max_world_px, 0));
  if (arguments.has("--depth")) choice.depth = static_cast<std::int32_t>(depth);
  return write_view(output, render_world(shot, choice, options, output, job), job);
}

}  // namespace

cli::Command map_command() {
  return {
      "map",
      "Draw a baked map, with actors sorted among its tiles, or a world",
      {cli::built_file("MAP", "A *.map.json or *.world.json file")},
      with_map_flags({
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga", true},
          {"--order", "ORDER", "occlusion (the default), or row to sort by the depth key"},
          {"--overlay", "KIND", "Mark the depth keys, heights or chunks; repeatable"},
          {"--sprites", "ATLAS", "The atlas of the actors"},
          {"--actor", "CLIP@X,Y", "Place a clip at this position in cells; repeatable"},
          {"--parallax", "", "Shift layers and draw backdrops, as a camera on the middle would"},
          {"--show", "LAYER", "Draw this hidden layer; repeatable"},
          {"--hide", "LAYER", "Leave this layer out; repeatable"},
          {"--world", "NAME", "Of several worlds, draw this one (default: the first)"},
          {"--depth", "N", "Of a world, draw only the maps at this depth"},
          {"--no-verify", "", "Accept files that were changed after baking"},
      }),
      {"assetview map level1.map.json -o level1.png",
       "assetview map level1.map.json -o heights.png --overlay heights --overlay chunks",
       "assetview map level1.map.json -o hero.png --sprites hero.atlas.json --actor idle@4.5,7"},
      run_map};
}

}  // namespace asset::view
