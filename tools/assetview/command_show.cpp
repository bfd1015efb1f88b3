#include <algorithm>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "cli/common_flags.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/sources/file_content.hpp"

namespace asset::view {
namespace {

bool has_flag(std::span<const cli::Flag> flags, const cli::Flag& wanted) {
  return std::ranges::count(flags, wanted.names, &cli::Flag::names) != 0;
}

// The flags of every command that it may run. The first help of a name stands.
std::vector<cli::Flag> flags_of_show() {
  std::vector<cli::Flag> flags{
      {"-o,--output", "FILE", "Draw into a .png, .jpg, .apng, .gif or .html, and open no window"},
      {"--zoom", "Z", "Such as 4, or for a map or in a window 0.25"},
      {"--time", "TIME", "Draw it at this time, or start paused then, as in 250ms or 1.5s"},
      {"--overlay", "KIND", "Marks to draw over it, such as heights or walls"}};
  for (const cli::Command& command : {play_command(), clip_command(), atlas_command(),
                                      map_command(), area_command(), scene_command()}) {
    for (const cli::Flag& flag : command.flags) {
      if (!has_flag(flags, flag)) flags.push_back(flag);
    }
  }
  return flags;
}

Result<void> refuse_other_flags(const cli::Arguments& arguments, const cli::Command& chosen) {
  for (const cli::Flag& flag : flags_of_show()) {
    if (has_flag(chosen.flags, flag)) continue;
    ASSET_CHECK(refuse_flag(arguments, cli::long_name(flag),
                            concat("here, since this runs `assetview ", chosen.name, '`')));
  }
  return {};
}

cli::Command command_to_draw(Subject subject, bool names_clip) {
  switch (subject) {
    case Subject::map: return map_command();
    case Subject::area: return area_command();
    case Subject::scene: return scene_command();
    case Subject::sprites: break;
  }
  return names_clip ? clip_command() : atlas_command();
}

Result<cli::Outcome> run_show(const cli::Arguments& given, Job& job) {
  cli::Arguments arguments = given;
  const bool names_clip = given.has("CLIP");
  ASSET_TRY(const FileContent content, content_of(given.path("FILE"), job.inputs));
  if (names_clip && content.subject != Subject::sprites)
    return inapplicable_flag("a clip's name", concat("to ", to_string(content.subject)));
  if (!given.has("--output")) {
    if (names_clip) arguments.set("--clip", {given.text("CLIP")});
    ASSET_CHECK(refuse_other_flags(arguments, play_command()));
    return play_file(arguments, WithoutWindow::describe, job);
  }
  const cli::Command command = command_to_draw(content.subject, names_clip);
  ASSET_CHECK(refuse_other_flags(arguments, command));
  arguments.set(command.operands.front().name, {given.text("FILE")});
  return command.run(arguments, job);
}

}  // namespace

cli::Command show_command() {
  return {"show",
          "Play any file in a window, or draw it with -o; the word `show` may be left out",
          {any_file_operand,
           {.name = "CLIP", .help = "Only this clip", .required = false, .names_files = false}},
          flags_of_show(),
          {"assetview hero.aseprite", "assetview hero.aseprite walk -o walk.gif --zoom 4",
           "assetview art -o art.html", "assetview level1.tmx -o level1.png"},
          run_show};
}

}  // namespace asset::view
