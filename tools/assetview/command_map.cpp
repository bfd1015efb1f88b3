#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/pictures/world_picture.hpp"

namespace asset::view {
namespace {

Result<MapShot> read_map_shot(const cli::Arguments& arguments) {
  constexpr std::string_view orders[] = {"occlusion", "row"};
  constexpr std::string_view overlay_names[] = {"depth", "heights", "chunks"};
  MapShot shot{.hidden_layers = arguments.all("--hide"),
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
  ASSET_TRY(MapShot shot, read_map_shot(arguments));
  ASSET_TRY(const WorldChoice choice, read_world_choice(arguments));
  const LoadOptions options = read_load_options(arguments, job);
  ASSET_TRY(shot.map,
            built_map_of(arguments.path("MAP"), read_bake_choices(arguments), options, job));
  ASSET_TRY(const bool has_levels, is_world(shot.map));
  if (has_levels) return write_view(output, render_world(shot, choice, output, job), job);
  for (const char* flag : {"--world", "--depth"})
    ASSET_CHECK(refuse_flag(arguments, flag, "to one map"));
  if (arguments.has("--sprites")) {
    ASSET_TRY(shot.sprites, built_atlas_of(arguments.path("--sprites"), {}, options, job));
  }
  return write_view(output, render_map(shot, output, job), job);
}

}  // namespace

cli::Command map_command() {
  return {
      "map",
      "Draw a map, with actors sorted among its tiles, or a world",
      {{"MAP", "A Tiled, LDtk or Flare map or world, or a baked one"}},
      with_bake_flags(with_map_flags({
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga", true},
          {"--order", "ORDER", "occlusion (the default), or row to sort by the depth key"},
          {"--overlay", "KIND", "Mark the depth keys, heights or chunks; repeatable"},
          {"--sprites", "ATLAS", "The atlas of the actors, or its source"},
          {"--actor", "CLIP@X,Y", "Place a clip at this position in cells; repeatable"},
          {"--parallax", "", "Shift layers and draw backdrops, as a camera on the middle would"},
          {"--show", "LAYER", "Draw this hidden layer; repeatable"},
          {"--hide", "LAYER", "Leave this layer out; repeatable"},
          {"--no-verify", "", "Accept files that were changed after baking"},
      })),
      {"assetview map level1.tmx -o level1.png",
       "assetview map level1.map.json -o heights.png --overlay heights --overlay chunks",
       "assetview map level1.map.json -o hero.png --sprites hero.atlas.json --actor idle@4.5,7"},
      run_map};
}

}  // namespace asset::view
