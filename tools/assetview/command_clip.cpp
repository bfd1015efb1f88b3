#include <array>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "preview/pictures/clip_picture.hpp"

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

Result<ClipId> chosen_clip(const cli::Arguments& arguments, const Atlas& atlas) {
  constexpr std::size_t max_listed = 20;
  std::vector<std::string_view> names = clip_names(atlas);
  if (arguments.has("CLIP")) return atlas.find_clip(full_clip_name(arguments.text("CLIP"), names));
  if (names.size() == 1) return ClipId{};
  if (names.empty())
    return Error(codes::usage, {}, "there is no clip", "cut a sheet into frames with --grid");
  if (names.size() > max_listed) {
    names.resize(max_listed);
    names.emplace_back("...");
  }
  return Error(codes::usage, {}, concat("CLIP is required, since there are ", atlas.clips().size()),
               "name one of " + join(names, ", "));
}

Result<cli::Outcome> run_clip(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Output output, read_output(arguments, AlsoWrites::animations, Zoom::whole));
  if (output.still) ASSET_CHECK(refuse_flag(arguments, "--loop", "to a still picture"));
  ClipShot shot{.guides = arguments.has("--anchors"), .loop = arguments.has("--loop")};
  ASSET_TRY(shot.facing, read_facing(arguments));
  if (arguments.has("--time")) {
    ASSET_TRY(shot.time_us, read_time_us(arguments));
  }
  ASSET_TRY(LoadedAtlas loaded, load_atlas_operand(arguments, job));
  const Result<ClipId> clip = chosen_clip(arguments, loaded.atlas);
  if (!clip) return clip.error().in_file(arguments.text("ATLAS"));
  return write_view(output, render_clip(std::move(loaded), *clip, shot, output, job), job);
}

}  // namespace

cli::Command clip_command() {
  return {
      "clip",
      "Draw a clip as a strip, one frame or an animation",
      {sprites_operand,
       {.name = "CLIP",
        .help = "The name of one of its clips, if it has several",
        .required = false,
        .names_files = false}},
      with_sprite_flags({
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga; or .apng or .gif to animate", true},
          {"--time", "TIME", "Draw only the frame shown then, as in 250ms or 1.5s"},
          {"--facing", "SIDE", "right (the default), left, or a direction such as ne"},
          {"--anchors", "", "Mark the anchor, and the frames' boxes and points"},
          {"--loop", "", "Have an animation repeat even if its clip ends"},
      }),
      {"assetview clip hero.aseprite walk -o walk.apng --zoom 4",
       "assetview clip hero.atlas.json melee -o strip.png --facing left --anchors",
       "assetview clip hero.atlas.json melee -o hit.png --time 160ms --background 20242e"},
      run_clip};
}

}  // namespace asset::view
