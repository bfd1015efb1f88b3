#include "preview/pictures/clip_picture.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/pictures/clip_cells.hpp"

namespace asset::view {
namespace {

/// The frames and plays that an animated file needs to match the clip.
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

}  // namespace

std::vector<std::string_view> clip_names(const Atlas& atlas) {
  std::vector<std::string_view> names;
  names.reserve(atlas.clips().size());
  for (const Clip& clip : atlas.clips()) names.push_back(clip.name);
  return names;
}

std::string_view full_clip_name(std::string_view typed, std::span<const std::string_view> names) {
  const std::string ending = concat('/', typed);
  const auto matches = [&](std::string_view name) {
    return name == typed || name.ends_with(ending);
  };
  return std::ranges::count_if(names, matches) == 1 ? *std::ranges::find_if(names, matches) : typed;
}

Result<Rendering> render_clip(LoadedAtlas loaded, ClipId clip, const ClipShot& shot,
                              const Output& output, Job& job) {
  const Atlas& atlas = loaded.atlas;
  ASSET_TRY(Painter painter, Painter::create(std::move(loaded.pages), output));

  ClipPlayer player(atlas, clip, shot.facing);
  std::vector<ShownFrame> frames = next_frames(atlas, player, player.frame_count(atlas));
  ClipCells cells(atlas, frames, painter, shot.guides);
  const Animation animation = animation_of(atlas.clip(clip), std::ssize(frames));
  if (shot.time_us) {
    player.advance(atlas, *shot.time_us);
    frames = {{player}};
  } else if (output.animation && animation.frames > limits::frames) {
    return Error(codes::over_limit, {to_utf8(output.path)},
                 concat("the animation would have ", animation.frames, " frames, but may have ",
                        limits::frames),
                 "draw one frame with --time");
  } else if (output.animation) {
    frames = next_frames(atlas, player, animation.frames);
  }
  return cells.render(frames, shot.loop ? 0 : animation.plays, atlas.clip(clip).name, output, job);
}

}  // namespace asset::view
