#include <array>
#include <asset/core/codes.hpp>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "assetview/write_cells.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"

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

// The player as it enters each of its next `count` frames, the current one first.
std::vector<ShownFrame> next_frames(const Atlas& atlas, ClipPlayer player, std::int64_t count) {
  std::vector<ShownFrame> frames;
  while (std::ssize(frames) < count) {
    frames.push_back({player, player.frame_left_us()});
    player.advance(atlas, player.frame_left_us());
  }
  return frames;
}

Result<cli::Outcome> run_clip(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_still_or_animation(arguments));
  ASSET_CHECK(output.still ? refuse_flag(arguments, "--loop", "to a still picture")
                           : refuse_flag(arguments, "--time", "to an animation"));
  ASSET_TRY(const Look look, read_look(arguments));
  ASSET_TRY(const Direction facing, read_facing(arguments));
  ASSET_TRY(const std::int64_t time_us, read_time_us(arguments));

  ASSET_TRY(LoadedAtlas loaded, read_atlas(arguments, job));
  const Atlas& atlas = loaded.atlas;
  const Result<ClipId> clip = atlas.find_clip(arguments.text("CLIP"));
  if (!clip) return clip.error().in_file(arguments.text("ATLAS"));
  ASSET_TRY(Painter painter, Painter::create(std::move(loaded.pages), look));

  ClipPlayer player(atlas, *clip, facing);
  std::vector<ShownFrame> frames = next_frames(atlas, player, player.frame_count(atlas));
  ClipCells cells(atlas, frames, painter, arguments.has("--anchors"));
  const Animation animation = animation_of(atlas.clip(*clip), std::ssize(frames));
  if (arguments.has("--time")) {
    player.advance(atlas, time_us);
    frames = {{player}};
  } else if (output.animation && animation.frames > limits::frames) {
    return Error(codes::over_limit, {to_utf8(output.path)},
                 concat("the animation would have ", animation.frames, " frames, but may have ",
                        limits::frames),
                 "draw one frame with --time");
  } else if (output.animation) {
    frames = next_frames(atlas, player, animation.frames);
  }
  return write_cells(output, cells, frames, arguments.has("--loop") ? 0 : animation.plays,
                     atlas.clip(*clip).name, job);
}

}  // namespace

cli::Command clip_command() {
  return {
      "clip",
      "Draw a clip as a strip, one frame or an animation",
      {cli::built_file("ATLAS", "A *.atlas.json file"),
       {.name = "CLIP", .help = "The name of one of its clips", .names_files = false}},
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
