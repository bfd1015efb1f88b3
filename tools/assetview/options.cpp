#include "assetview/options.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset::view {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  return lower_ascii(to_utf8(path.extension()));
}

Error unknown_output_format(const std::filesystem::path& path, std::string_view other_extensions) {
  const std::string extension = extension_of(path);
  return Error(codes::usage, {to_utf8(path)},
               extension.empty() ? "the output's name has no extension to tell its format by"
                                 : concat("this command does not write ", extension, " files"),
               concat("end the name in ", other_extensions, ", .png, .jpg, .bmp or .tga"));
}

}  // namespace

std::vector<cli::Flag> with_shared_flags(std::vector<cli::Flag> own) {
  own.push_back({"--zoom", "N", "Draw each pixel N by N, from 1 to 64 (default 1)"});
  own.push_back({"--background", "COLOR", "rrggbb, rrggbbaa or R,G,B (default transparent)"});
  own.push_back({"--no-verify", "", "Accept pages that were changed after packing"});
  return own;
}

Result<Look> read_look(const cli::Arguments& arguments) {
  ASSET_TRY(const std::int64_t zoom, arguments.integer("--zoom", 1, 64, 1));
  ASSET_TRY(const Rgba background, read_background(arguments));
  return Look{static_cast<int>(zoom), background};
}

Result<double> read_zoom(const cli::Arguments& arguments) {
  return arguments.number("--zoom", 1.0 / 64, 64, 1);
}

Result<Rgba> read_background(const cli::Arguments& arguments) {
  const Result<Rgba> background = parse_color(arguments.text("--background", "00000000"));
  if (!background) return for_flag("--background", background.error());
  return *background;
}

Result<std::int64_t> read_time_us(const cli::Arguments& arguments) {
  const Result<std::int64_t> time_us = parse_time_us(arguments.text("--time", "0"));
  return time_us ? time_us : for_flag("--time", time_us.error());
}

Result<LoadedAtlas> read_atlas(const cli::Arguments& arguments, Job& job) {
  return load_atlas(arguments.path("ATLAS"),
                    {.files = &job.inputs, .verify_checksums = !arguments.has("--no-verify")});
}

Result<Output> read_output(const cli::Arguments& arguments, std::string_view other_extension) {
  const std::filesystem::path path = arguments.path("--output");
  const auto still = image_file_format(extension_of(path));
  if (still || extension_of(path) == other_extension) return Output{path, still};
  return unknown_output_format(path, other_extension);
}

Result<Output> read_still_or_animation(const cli::Arguments& arguments) {
  const std::filesystem::path path = arguments.path("--output");
  Output output{path, image_file_format(extension_of(path)), animation_format(extension_of(path))};
  if (output.still || output.animation) return output;
  return unknown_output_format(path, ".apng, .gif");
}

Result<void> refuse_flag(const cli::Arguments& arguments, std::string_view flag,
                         std::string_view reason) {
  if (!arguments.has(flag)) return {};
  return Error(codes::usage, {}, concat(flag, " does not apply ", reason), "leave it out");
}

Result<cli::Outcome> write_view(const Output& output, std::span<const std::byte> bytes,
                                std::string_view content, const JsonObject& facts, Job& job) {
  ASSET_CHECK(write_output(output.path, bytes, job));
  cli::Outcome outcome{.summary = concat(to_utf8(output.path), ": ", content),
                       .main_output = output.path};
  outcome.json.add("output", to_utf8(output.path)).add_all(facts);
  return outcome;
}

}  // namespace asset::view
