#include "pipeline/infinity/convert/convert.hpp"

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

namespace fs = std::filesystem;

fs::path name_of_result(const fs::path& input, bool to_png) {
  fs::path name = input.filename();
  if (to_png) return name.replace_extension(".png");
  const InfinityKind kind = infinity_kind_of(input);
  if (kind == InfinityKind::tis || kind == InfinityKind::mos || kind == InfinityKind::bam)
    return unpacked_path(name);
  if (equal_in_any_case(to_utf8(name.extension()), ".json"))
    return name.stem().replace_extension(".bam");
  return name.replace_extension(".tis");
}

Result<cli::Outcome> run_convert(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  const fs::path input = arguments.path("IN");
  fs::path output = arguments.path("--output");
  const bool to_png = arguments.text("--to") == "png";
  if (is_folder(input)) {
    if (conversion.source.wed)
      return Error(codes::usage, {}, "--wed applies to one file, not to a folder", "leave it out");
    if (!is_folder(output) && infinity_kind_of(output) != InfinityKind::picture) {
      return Error(codes::usage, {to_utf8(output)}, "a folder is converted into a folder",
                   "name one, or use `tisconv import` for exported pictures");
    }
    ASSET_TRY(const auto results, convert_folder(input, output, conversion, to_png, job));
    return outcome_of_conversion(results, output);
  }
  if (!output.has_filename() || is_folder(output)) output /= name_of_result(input, to_png);
  if (arguments.has("--to") && to_png != equal_in_any_case(to_utf8(output.extension()), ".png")) {
    return Error(codes::usage, {to_utf8(output)},
                 concat("--to ", arguments.text("--to"), " contradicts the output's extension"));
  }
  ASSET_TRY(const Converted made, convert_file(input, output, conversion, job));
  return outcome_of(made);
}

}  // namespace

cli::Command convert_command() {
  return {
      "convert",
      "Convert between TIS, MOS and BAM of every kind, PVRZ and PNG",
      {{"IN", "A file, or a folder whose tilesets, MOS and BAM files are all converted"}},
      with_flags({{"-o,--output", "OUT", "A .tis, .mos, .bam, .pvrz or .png; or a folder", true},
                  {"--to", "KIND", "palette (V1) or pvrz (V2); png for a folder"},
                  {"--write-wed", "", "From a picture, also write a plain WED"},
                  {"--cell-size", "N", "A minimap's pixels a cell (default 6, or 10 for a MOS V2)"},
                  {"--fps", "N",
                   "From an atlas, repeat frames so that they last their time at this rate"}},
                 {"--target", "--wed", "--columns", "--no-wed", "--tile-size", "--scale",
                  "--quality", "--page-size", "--texture", "--pages-in", "--assume-tile-size",
                  "--lenient", "--loose-key", "--liquids", "--first-tis-page", "--compress",
                  "--first-page", "--replace-pages", "--palette-from"}),
      {"tisconv convert AR0100.TIS -o ee/AR0100.TIS --to pvrz",
       "tisconv convert mymod -o mymod-classic --target classic",
       "tisconv convert AR0100.TIS -o hd/AR0100.TIS --scale 4",
       "tisconv convert painting.png -o XX0100.TIS --write-wed",
       "tisconv convert AR0100.TIS -o AR0100.MOS",
       "tisconv convert hero.atlas.json -o HERO.BAM --fps 15"},
      run_convert};
}

}  // namespace asset::tisconv
