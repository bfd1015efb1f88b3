#include <asset/raster/software_backend.hpp>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/scene/codes.hpp"
#include "preview/viewer/viewer.hpp"

namespace asset::view {
namespace {

Result<Size> parse_window_size(const std::string& text) {
  constexpr std::int32_t max_px = 8192;
  if (const auto sides = split(text, 'x'); sides.size() == 2) {
    const auto width = parse_integer(sides[0], 1, max_px);
    const auto height = parse_integer(sides[1], 1, max_px);
    if (width && height)
      return Size{static_cast<std::int32_t>(*width), static_cast<std::int32_t>(*height)};
  }
  return for_flag("--size", unexpected_value(concat("WxH, each at most ", max_px), text));
}

Result<ViewerOptions> read_viewer_options(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(WorldChoice world, read_world_choice(arguments));
  ViewerOptions options{.stage = {.path = arguments.path("FILE"),
                                  .assets = arguments.path("--assets"),
                                  .page_folders = read_page_folders(arguments),
                                  .baking = read_bake_choices(arguments),
                                  .world = std::move(world),
                                  .packing = read_pack_choices(arguments),
                                  .machine = arguments.path("--machine"),
                                  .clip_prefix = arguments.text("--clip-prefix"),
                                  .key_bindings = arguments.all("--key")},
                        .load = read_load_options(arguments, job),
                        .screenshots = arguments.path("--screenshots"),
                        .quiet = arguments.has("--quiet") || arguments.has("--json"),
                        .clip = arguments.text("--clip")};
  if (arguments.has("--overlay")) options.overlay = arguments.text("--overlay");
  if (arguments.has("--size")) {
    ASSET_TRY(options.size, parse_window_size(arguments.text("--size")));
  }
  if (arguments.has("--time")) {
    ASSET_TRY(options.paused_at_us, read_scene_time_us(arguments));
  }
  ASSET_TRY(const double zoom, read_zoom(arguments));
  if (arguments.has("--zoom")) options.zoom = static_cast<float>(zoom);
  return options;
}

// Loading still tells whether the file is sound, and what it holds.
Result<cli::Outcome> describe_unseen(const ViewerOptions& options, const Error& no_window,
                                     Job& job) {
  SoftwareBackend backend;
  ASSET_TRY(const auto stage, open_stage(options.stage, {options.load, backend, job.log, &job}));
  const std::string file = to_utf8(options.stage.path);
  job.log.warning(codes::no_window, {}, no_window.diagnostics().front().cause,
                  "add -o to draw into a file, as in -o preview.png");
  cli::Outcome outcome{.summary = concat(file, ": ", stage->summary())};
  const std::vector<std::string_view> parts = stage->parts();
  for (const std::string_view name : parts) outcome.listing += printable(name) + '\n';
  outcome.json.add("parts", Json::list({parts.begin(), parts.end()}));
  return outcome;
}

}  // namespace

Result<cli::Outcome> play_file(const cli::Arguments& arguments, WithoutWindow without_window,
                               Job& job) {
  constexpr std::string_view backends[] = {"auto", "opengl", "software"};
  ASSET_CHECK(refuse_flag(arguments, "--watch", "to play, which always reloads"));
  for (const std::string_view flag : {"--key", "--clip-prefix"}) {
    if (!arguments.has("--machine")) ASSET_CHECK(refuse_flag(arguments, flag, "without --machine"));
  }
  ASSET_TRY(const std::size_t backend, arguments.choice("--backend", backends, 0));
  ASSET_TRY(const ViewerOptions options, read_viewer_options(arguments, job));
  auto opened = open_window(static_cast<BackendChoice>(backend), job.log);
  if (!opened && without_window == WithoutWindow::describe)
    return describe_unseen(options, opened.error(), job);
  ASSET_TRY(const auto window, std::move(opened));
  ASSET_CHECK(Viewer(*window, options, job).run());
  cli::Outcome outcome;
  outcome.json.add("backend", lower_ascii(window->backend_name()));
  return outcome;
}

cli::Command play_command() {
  return {
      "play",
      "Show sprites, a map, an area or a scene in a window, and reload it at each save",
      {any_file_operand},
      with_bake_flags(with_pack_flags({
          {"--clip", "NAME", "Start with this clip alone"},
          {"--machine", "FILE", "Play the atlas with this *.machine.json, with its events on keys"},
          {"--key", "KEY=EVENTS", "Bind a key, as in d=walk:right/stop; repeatable"},
          {"--clip-prefix", "TEXT", "Prefix of the machine's clip names (default: the recipe's)"},
          {"--assets", "DIR", "Resolve a scene's paths here, not in its own folder"},
          {"--pages-in", "DIR", "Also look here for an area's pages and tilesets; repeatable"},
          {"--size", "WxH", "Of the window, as in 1280x720"},
          {"--zoom", "Z", "At first, such as 0.25 or 4 (default: to fit, or the scene's)"},
          {"--time", "TIME", "Start paused at this time, as in 250ms or 1.5s"},
          {"--overlay", "KIND", "Start with this overlay; Tab shows each in turn"},
          {"--backend", "NAME", "auto (the default), opengl or software"},
          {"--screenshots", "DIR", "Where F12 saves pictures (default: the working folder)"},
          {"--no-verify", "", "Accept files that were changed after they were built"},
      })),
      {"assetview play hero.aseprite", "assetview play level1.tmx",
       "assetview play hero.atlas.json --machine player.machine.json --key d=walk:right/walkStop",
       "assetview play night.scene.json"},
      [](const cli::Arguments& arguments, Job& job) {
        return play_file(arguments, WithoutWindow::fail, job);
      }};
}

}  // namespace asset::view
