#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_export(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(const std::int64_t piece, arguments.integer("--piece", 0, 1 << 16, 2048));
  const auto piece_px = static_cast<std::int32_t>(piece);
  const std::filesystem::path input = arguments.path("IN"), output = arguments.path("--output");
  if (is_folder(input)) {
    if (conversion.source.wed)
      return Error(codes::usage, {}, "--wed applies to one file, not to a folder", "leave it out");
    ASSET_TRY(const auto results, export_folder(input, output, conversion, piece_px, job));
    return outcome_of(results, "exported", output);
  }
  ASSET_TRY(const Exported made, export_file(input, output, conversion, piece_px, job));
  return outcome_of(made);
}

}  // namespace

cli::Command export_command() {
  return {
      "export",
      "Write every tile or frame into pictures to paint or upscale",
      {{"IN", "A TIS or BAM, or a folder of them"}},
      with_flags({{"-o,--output", "DIR", "Gets the pictures and tileset.json or bam.json", true},
                  {"--piece", "N", "The longest side of a picture (default 2048); 0 for whole"}},
                 {"--wed", "--columns", "--no-wed", "--quality", "--pages-in", "--assume-tile-size",
                  "--lenient", "--loose-key"}),
      {"tisconv export AR0100.TIS -o pictures", "tisconv export AR0100.TIS -o paint --piece 0",
       "tisconv export mymod/bam -o frames"},
      run_export};
}

}  // namespace asset::tisconv
