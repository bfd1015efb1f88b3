#include <array>
#include <asset/core/codes.hpp>
#include <asset/core/limits.hpp>
#include <cmath>

#include "assetview/clip_picture.hpp"
#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/encode/animation.hpp"
#include "pipeline/job/values.hpp"

namespace asset::view {
namespace {

Result<Direction> read_facing(const cli::Arguments& arguments) {
  std::array<std::string_view, 2 + direction_count> names{"right", "left"};
  for (int i = 0; i < direction_count; ++i) names[2 + i] = to_string(static_cast<Direction>(i));
  ASSET_TRY(const std::size_t choice, arguments.choice("--facing", names, 0));
  return choice == 0   ? Direction::e
         : choice == 1 ? Direction::w
                       : static_cast<Direction>(choice - 2);
}

Result<std::optional<std::int64_t>> read_time_us(const cli::Arguments& arguments) {
  if (!arguments.has("--time")) return std::optional<std::int64_t>();
  const std::string text = arguments.text("--time");
  const std::size_t suffix = text.ends_with("ms") ? 2 : text.ends_with('s') ? 1 : 0;
  const double unit_us = suffix == 1 ? 1e6 : 1e3;
  const auto count = parse_real(std::string_view(text).substr(0, text.size() - suffix), 0,
                                ClipPlayer::max_step_us / unit_us);
  if (!count) return for_flag("--time", unexpected_value("a time, as in 250ms or 1.5s", text));
  return std::optional<std::int64_t>(std::llround(*count * unit_us));
}

/// What an animated file must hold to play as the clip does.
struct Animation {
  std::int64_t frames;
  std::uint32_t plays;  ///< 0 never ends.
};

Animation animation_of(const Clip& clip, std::int64_t frames) {
  if (clip.mode != ClipMode::pingpong || frames == 1) {
    return {frames, clip.mode == ClipMode::once && clip.repeat == 0 ? 1 : clip.repeat};
  }
  if (clip.repeat == 0) return {2 * (frames - 1), 0};
  return {1 + clip.repeat * (frames - 1), 1};
}

struct Rendered {
  Bytes file;
  Size size;
  std::int64_t frames;
};

Result<Rendered> render_still(std::span<const ClipPlayer> frames, ClipCells& cells,
                              Painter& painter, ImageFileFormat format, const Job& job) {
  const double width = cells.width() * static_cast<double>(frames.size());
  ASSET_TRY(const Size size, checked_picture_size(format, width, cells.height()));
  for (std::size_t i = 0; i < frames.size(); ++i) cells.draw(frames[i], i);
  ASSET_TRY(const Image picture, painter.take_picture(size));
  ASSET_TRY(Bytes file, encode_image_file(picture, format, job.workers));
  return Rendered{std::move(file), size, std::ssize(frames)};
}

Result<Rendered> render_animation(const Atlas& atlas, const ClipPlayer& start, bool loop,
                                  ClipCells& cells, Painter& painter, AnimationFormat format,
                                  Job& job) {
  const Animation animation = animation_of(atlas.clip(start.clip()), start.frame_count(atlas));
  ASSET_TRY(const Size size,
            checked_picture_size(ImageFileFormat::png, cells.width(), cells.height()));
  if (animation.frames > limits::frames || animation.frames * size.area() > limits::image_pixels) {
    return Error(codes::over_limit, {},
                 concat("the animation would have ", animation.frames, " frames of ", size,
                        " px, but may have ", limits::frames, " frames and ", limits::image_pixels,
                        " pixels in all"),
                 "lower --zoom, or draw one frame with --time");
  }
  ASSET_TRY(const auto encoder, make_animation_encoder(format, size, job.workers));
  job.progress.begin("drawing", animation.frames);
  for (const ClipPlayer& player : next_frames(atlas, start, animation.frames)) {
    cells.draw(player, 0);
    ASSET_TRY(Image picture, painter.take_picture(size));
    encoder->add(std::move(picture), player.frame_left_us());
    job.progress.step();
  }
  return Rendered{encoder->finish(loop ? 0 : animation.plays), size, animation.frames};
}

std::vector<ClipPlayer> still_frames(const Atlas& atlas, ClipPlayer player,
                                     std::optional<std::int64_t> time_us) {
  if (!time_us) return next_frames(atlas, player, player.frame_count(atlas));
  player.advance(atlas, *time_us);
  return {player};
}

Result<cli::Outcome> run_clip(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_still_or_animation(arguments));
  ASSET_CHECK(output.still ? refuse_flag(arguments, "--loop", "to a still picture")
                           : refuse_flag(arguments, "--time", "to an animation"));
  ASSET_TRY(const Look look, read_look(arguments));
  ASSET_TRY(const Direction facing, read_facing(arguments));
  ASSET_TRY(const auto time_us, read_time_us(arguments));

  ASSET_TRY(LoadedAtlas loaded, read_atlas(arguments, job));
  const Atlas& atlas = loaded.atlas;
  const Result<ClipId> clip = atlas.find_clip(arguments.text("CLIP"));
  if (!clip) return clip.error().in_file(arguments.text("ATLAS"));
  ASSET_TRY(Painter painter, Painter::create(std::move(loaded.pages), look));

  const ClipPlayer start(atlas, *clip, facing);
  ClipCells cells(atlas, start, painter, arguments.has("--anchors"));
  const Result<Rendered> rendered =
      output.still
          ? render_still(still_frames(atlas, start, time_us), cells, painter, *output.still, job)
          : render_animation(atlas, start, arguments.has("--loop"), cells, painter,
                             *output.animation, job);
  if (!rendered) return rendered.error().in_file(to_utf8(output.path));
  return write_view(output, rendered->file,
                    concat(count_of(rendered->frames, "frame"), " of ", atlas.clip(*clip).name,
                           ", ", rendered->size, " px"),
                    JsonObject()
                        .add("size", rendered->size)
                        .add("frames", rendered->frames)
                        .add("anchor", cells.anchor()),
                    job);
}

}  // namespace

cli::Command clip_command() {
  return {
      "clip",
      "Draw a clip as a strip, one frame or an animation",
      {{"ATLAS", "A *.atlas.json file"}, {"CLIP", "The name of one of its clips"}},
      with_shared_flags({
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .apng or .gif to animate", true},
          {"--time", "TIME", "Draw only the frame shown then, as in 250ms or 1.5s"},
          {"--facing", "SIDE", "right (the default), left, or a direction such as ne"},
          {"--anchors", "", "Mark the anchor, and the frames' boxes and points"},
          {"--loop", "", "Have an animation repeat even if its clip ends"},
      }),
      {"assetview clip hero.atlas.json walk -o walk.apng --zoom 4",
       "assetview clip hero.atlas.json melee -o strip.png --facing left --anchors",
       "assetview clip hero.atlas.json melee -o hit.png --time 160ms --background 20242e"},
      run_clip};
}

}  // namespace asset::view
