#include <asset/core/codes.hpp>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "assetview/stage_flags.hpp"
#include "core/try.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {
namespace {

// Takes pictures of a stage, with straight alpha.
struct StageCamera {
  Stage& stage;
  SoftwareBackend& backend;
  Size size;
  float zoom;
  std::string overlay;
  DrawContext context{};

  Result<Image> shoot(std::int64_t time_us) {
    stage.advance(time_us - stage.time_us());
    const Camera own = stage.camera();
    backend.target() = Image(size);
    ASSET_CHECK(stage.draw(context, {size, own.center, own.zoom * zoom, zoom}, overlay));
    ASSET_CHECK(context.render(backend));
    Image picture = std::move(backend.target());
    unpremultiply(picture.pixels());
    return picture;
  }
};

// The start of each frame, and the end of the last.
std::vector<std::int64_t> frame_times_us(const Scene& scene) {
  const double frame_us = 1e6 / scene.frames_a_second;
  const std::int64_t frames =
      std::max(1LL, std::llround(static_cast<double>(scene.round_us()) / frame_us));
  std::vector<std::int64_t> times_us(frames + 1, scene.round_us());
  for (std::int64_t i = 0; i < frames; ++i)
    times_us[i] = std::llround(static_cast<double>(i) * frame_us);
  return times_us;
}

Result<Bytes> film_stage(StageCamera& camera, std::span<const std::int64_t> times_us,
                         AnimationFormat format, Job& job) {
  const std::int64_t frames = std::ssize(times_us) - 1;
  if (frames * camera.size.area() > limits::image_pixels) {
    return Error(codes::over_limit, {},
                 concat("the animation would have ", frames, " frames of ", camera.size,
                        " px, but may have ", limits::image_pixels, " pixels in all"),
                 "lower the scene's size, duration or fps");
  }
  ASSET_TRY(const auto encoder, make_animation_encoder(format, camera.size, job.workers));
  job.progress.begin("drawing", frames);
  for (std::int64_t i = 0; i < frames; ++i) {
    ASSET_TRY(Image frame, camera.shoot(times_us[i]));
    encoder->add(std::move(frame), times_us[i + 1] - times_us[i]);
    job.progress.step();
  }
  return encoder->finish(0);
}

Result<Bytes> photograph_stage(StageCamera& camera, std::int64_t time_us, ImageFileFormat format,
                               const Job& job) {
  ASSET_TRY(const Image picture, camera.shoot(time_us));
  return encode_image_file(picture, format, job.workers);
}

Result<cli::Outcome> run_scene(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_still_or_animation(arguments));
  if (!output.still) ASSET_CHECK(refuse_flag(arguments, "--time", "to an animation"));
  ASSET_TRY(const std::int64_t time_us, read_stage_time_us(arguments));
  ASSET_TRY(const double zoom, read_zoom(arguments));

  SoftwareBackend backend;
  const std::filesystem::path path = arguments.path("SCENE");
  ASSET_TRY(Scene scene,
            load_scene(path, scene_folder(arguments, path),
                       {{&job.inputs, !arguments.has("--no-verify")}, backend, job.log}));
  ASSET_CHECK(job.log.verdict());
  const std::vector<std::int64_t> times_us = frame_times_us(scene);
  const std::int64_t frames = output.still ? 1 : std::ssize(times_us) - 1;
  const std::unique_ptr<Stage> stage = stage_scene(std::move(scene), backend);
  ASSET_CHECK(check_overlay(arguments, *stage));

  const Size own = stage->camera().size;
  const Result<Size> size = checked_picture_size(output.still.value_or(ImageFileFormat::png),
                                                 std::max(1.0, std::round(own.width * zoom)),
                                                 std::max(1.0, std::round(own.height * zoom)));
  if (!size) return size.error().in_file(to_utf8(path));
  StageCamera camera{*stage, backend, *size, static_cast<float>(zoom), arguments.text("--overlay")};
  const Result<Bytes> file = output.still ? photograph_stage(camera, time_us, *output.still, job)
                                          : film_stage(camera, times_us, *output.animation, job);
  if (!file) return file.error().in_file(to_utf8(path));
  return write_view(output, *file, concat(count_of(frames, "frame"), " of ", *size, " px"),
                    JsonObject().add("size", *size).add("frames", frames), job);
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
          {"--assets", "DIR", "Start the scene's paths here, and not in its own folder"},
          {"--overlay", "KIND", "anchors, unlit, or one of those of the map or the area"},
          {"--no-verify", "", "Accept files that were changed after they were built"},
      },
      {"assetview scene night.scene.json -o night.png --time 1.5s",
       "assetview scene art/night.scene.json --assets build/art -o night.gif"},
      run_scene};
}

}  // namespace asset::view
