#include "assetview/options.hpp"

#include "cli/pack_flags.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "preview/scene/scene.hpp"
#include "world/formats.hpp"

namespace asset::view {
namespace {

constexpr const char* background_help = "rrggbb, rrggbbaa or R,G,B (default transparent)";

Result<Output> output_at(const std::filesystem::path& path, AlsoWrites also) {
  const std::string extension = lower_ascii(to_utf8(path.extension()));
  Output output{path, image_file_format(extension)};
  if (also != AlsoWrites::nothing) output.animation = animation_format(extension);
  if (output.still || output.animation ||
      (also == AlsoWrites::animations_and_web_pages && extension == ".html"))
    return output;
  constexpr std::string_view others[] = {"", ".apng, .gif, ", ".html, .apng, .gif, "};
  return Error(
      codes::usage, {to_utf8(path)},
      extension.empty() ? "the output's name has no extension to tell its format by"
                        : concat("this command does not write ", extension, " files"),
      concat("end the name in ", others[static_cast<int>(also)], ".png, .jpg, .bmp or .tga"));
}

Result<RectF> parse_crop(const std::string& text) {
  const auto parts = split(text, ',');
  if (parts.size() == 4) {
    const auto corner = parse_point(concat(parts[0], ',', parts[1]));
    const auto size = parse_point(concat(parts[2], ',', parts[3]));
    if (corner && size && size->x > 0 && size->y > 0)
      return RectF{corner->x, corner->y, size->x, size->y};
  }
  return for_flag("--crop", unexpected_value("X,Y,W,H in map pixels, as in 0,64,640,480", text));
}

}  // namespace

std::vector<cli::Flag> with_pack_flags(std::vector<cli::Flag> own) {
  // What a file cannot say of itself. The other settings need a recipe.
  constexpr std::string_view taken[] = {"--grid",           "--fps",     "--color-key", "--layers",
                                        "--exclude-layers", "--exclude", "--max-size",  "--format"};
  own.push_back({"--atlas", "NAME", "Of a project's atlases, show this one (default: the first)"});
  for (const Setting& setting : pack_settings()) {
    if (std::ranges::count(taken, setting.flag) != 0) own.push_back(cli::flag_of(setting));
  }
  return own;
}

std::vector<cli::Flag> with_bake_flags(std::vector<cli::Flag> own) {
  own.push_back({"--world", "NAME", "Of several worlds, draw this one (default: the first)"});
  own.push_back({"--depth", "N", "Of a world, draw only the maps at this depth"});
  own.push_back({"--level", "NAME", "Draw only this level of an LDtk project or a Tiled world"});
  own.push_back(
      {"--height-layer", "NAME", "Take the heights from this IntGrid of an LDtk project"});
  own.push_back({"--actor-layer", "NAME", "The layer of a source that actors are sorted into"});
  return own;
}

std::vector<cli::Flag> with_sprite_flags(std::vector<cli::Flag> own) {
  own.push_back({"--zoom", "N", "Draw each pixel N by N, from 1 to 64 (default 1)"});
  own.push_back({"--background", "COLOR", background_help});
  own.push_back({"--no-verify", "", "Accept pages that were changed after packing"});
  return with_pack_flags(std::move(own));
}

std::vector<cli::Flag> with_map_flags(std::vector<cli::Flag> own) {
  own.push_back({"--time", "TIME", "Draw it at this time, as in 250ms or 1.5s"});
  own.push_back({"--zoom", "Z", "Pixels per map pixel, such as 0.25 or 4 (default 1)"});
  own.push_back({"--crop", "X,Y,W,H", "Draw only this part, in map pixels"});
  own.push_back({"--background", "COLOR", background_help});
  return own;
}

Result<Output> read_output(const cli::Arguments& arguments, AlsoWrites also, Zoom zoom) {
  ASSET_TRY(Output output, output_at(arguments.path("--output"), also));
  if (output.animation) ASSET_CHECK(refuse_flag(arguments, "--time", "to an animation"));
  if (arguments.has("--crop")) {
    ASSET_TRY(output.crop, parse_crop(arguments.text("--crop")));
  }
  if (zoom == Zoom::whole) ASSET_CHECK(arguments.integer("--zoom", 1, 64, 1));
  ASSET_TRY(output.zoom, read_zoom(arguments));
  const Result<Rgba> background = parse_color(arguments.text("--background", "00000000"));
  if (!background) return for_flag("--background", background.error());
  output.background = *background;
  return output;
}

Result<double> read_zoom(const cli::Arguments& arguments) {
  return arguments.number("--zoom", 1.0 / 64, 64, 1);
}

Result<std::int64_t> read_time_us(const cli::Arguments& arguments) {
  const Result<std::int64_t> time_us = parse_time_us(arguments.text("--time", "0"));
  return time_us ? time_us : for_flag("--time", time_us.error());
}

Result<std::int64_t> read_scene_time_us(const cli::Arguments& arguments) {
  ASSET_TRY(const std::int64_t time_us, read_time_us(arguments));
  if (time_us <= max_scene_time_us) return time_us;
  return for_flag("--time", unexpected_value("at most an hour", arguments.text("--time")));
}

LoadOptions read_load_options(const cli::Arguments& arguments, Job& job) {
  return with_page_decoders(
      {.files = &job.inputs, .verify_checksums = !arguments.has("--no-verify")});
}

PackChoices read_pack_choices(const cli::Arguments& arguments) {
  return {cli::given_settings(arguments), arguments.text("--atlas")};
}

BakeChoices read_bake_choices(const cli::Arguments& arguments) {
  return {arguments.text("--level"), arguments.text("--height-layer"),
          arguments.text("--actor-layer")};
}

Result<WorldChoice> read_world_choice(const cli::Arguments& arguments) {
  WorldChoice choice{arguments.text("--world")};
  ASSET_TRY(const std::int64_t depth, arguments.integer("--depth", -max_world_px, max_world_px, 0));
  if (arguments.has("--depth")) choice.depth = static_cast<std::int32_t>(depth);
  return choice;
}

Result<LoadedAtlas> load_atlas_operand(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const BuiltFile atlas,
            built_atlas_of(arguments.path("ATLAS"), read_pack_choices(arguments),
                           read_load_options(arguments, job), job));
  return load_atlas(atlas.path, atlas.options);
}

Result<unsigned> read_overlays(const cli::Arguments& arguments,
                               std::span<const std::string_view> names) {
  unsigned mask = 0;
  for (const std::string& name : arguments.all("--overlay")) {
    const Result<std::size_t> index = parse_choice(name, names);
    if (!index) return for_flag("--overlay", index.error());
    mask |= 1U << *index;
  }
  return mask;
}

std::vector<std::filesystem::path> read_page_folders(const cli::Arguments& arguments) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& folder : arguments.all("--pages-in"))
    folders.push_back(path_from_utf8(folder));
  return folders;
}

Result<void> refuse_flag(const cli::Arguments& arguments, std::string_view flag,
                         std::string_view reason) {
  if (!arguments.has(flag)) return {};
  return inapplicable_flag(flag, reason);
}

Result<cli::Outcome> write_view(const Output& output, const Result<Rendering>& rendering,
                                Job& job) {
  ASSET_CHECK(rendering);
  if (job.inputs.includes(output.path)) {
    return Error(codes::would_overwrite_input, {to_utf8(output.path)},
                 "this output is also an input", "choose another output");
  }
  ASSET_CHECK(
      write_preview(output.path, rendering->file, job, {.pixel_crc32 = rendering->pixel_crc32}));
  cli::Outcome outcome{.summary = concat(to_utf8(output.path), ": ", rendering->summary),
                       .main_output = output.path};
  outcome.json.add("output", to_utf8(output.path)).add_all(rendering->facts);
  return outcome;
}

}  // namespace asset::view
