#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/try.hpp"
#include "preview/scene/scene_picture.hpp"

namespace asset::view {
namespace {

Result<cli::Outcome> run_scene(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_output(arguments, AlsoWrites::animations, Zoom::fractional));
  SceneShot shot{arguments.path("SCENE"), arguments.path("--assets"),
                 arguments.text("--overlay", "none")};
  ASSET_TRY(shot.time_us, read_scene_time_us(arguments));
  return write_view(output, render_scene(shot, read_load_options(arguments, job), output, job),
                    job);
}

}  // namespace

cli::Command scene_command() {
  return {
      "scene",
      "Draw a scene of actors, lights, effects and text as a picture or an animation",
      {{"SCENE", "A *.scene.json file"}},
      {
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .apng or .gif to animate", true},
          {"--time", "TIME", "Draw the scene as it is then, as in 250ms or 1.5s"},
          {"--zoom", "Z", "Scale the whole picture, as in 0.5 or 2 (default 1)"},
          {"--assets", "DIR", "Resolve the scene's paths here, not in its own folder"},
          {"--overlay", "KIND", "anchors, unlit, or one of those of the map or the area"},
          {"--no-verify", "", "Accept files that were changed after they were built"},
      },
      {"assetview scene night.scene.json -o night.png --time 1.5s",
       "assetview scene art/night.scene.json --assets build/art -o night.gif"},
      run_scene};
}

}  // namespace asset::view
