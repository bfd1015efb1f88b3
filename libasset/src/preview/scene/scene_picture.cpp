#include "preview/scene/scene_picture.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/pictures/painter.hpp"
#include "preview/scene/scene.hpp"

namespace asset::view {
namespace {

// The start of each frame, and the end of the last.
std::vector<std::int64_t> frame_times_us(const Scene& scene) {
  const double frame_us = 1e6 / scene.frames_per_second;
  const std::int64_t frames =
      std::max(1LL, std::llround(static_cast<double>(scene.period_us()) / frame_us));
  std::vector<std::int64_t> times_us(frames + 1, scene.period_us());
  for (std::int64_t i = 0; i < frames; ++i)
    times_us[i] = std::llround(static_cast<double>(i) * frame_us);
  return times_us;
}

}  // namespace

Result<Rendering> render_scene(const SceneShot& shot, const LoadOptions& options,
                               const Output& output, Job& job) {
  ASSET_TRY(Painter painter, Painter::create({}, output));
  ASSET_TRY(Scene scene,
            load_scene(shot.scene, shot.assets, {options, painter.backend(), job.log, &job}));
  ASSET_CHECK(job.log.verdict());
  const auto times_us =
      output.still ? std::vector{shot.time_us, shot.time_us} : frame_times_us(scene);
  const std::unique_ptr<Stage> stage = make_scene_stage(std::move(scene), painter.backend());
  ASSET_CHECK(check_overlay(shot.overlay, *stage));

  const Size own = stage->camera().size;
  ASSET_TRY(const Size size,
            checked_size(output, std::max(1.0, std::round(own.width * output.zoom)),
                         std::max(1.0, std::round(own.height * output.zoom))));
  const auto draw = [&](std::size_t frame) -> Result<Image> {
    stage->advance(times_us[frame] - stage->time_us());
    const Camera camera{size, stage->camera().center, stage->camera().zoom * painter.zoom()};
    ASSET_CHECK(stage->draw(painter.context(), camera, shot.overlay, painter.zoom()));
    return painter.render_picture(size);
  };
  ASSET_TRY(Bytes file,
            encode_frames(output, {size, times_us, draw, "lower the scene's size, duration or fps"},
                          job));
  const std::int64_t frames = std::ssize(times_us) - 1;
  return Rendering{std::move(file), concat(count_of(frames, "frame"), " of ", size, " px"),
                   JsonObject().add("size", size).add("frames", frames)};
}

}  // namespace asset::view
