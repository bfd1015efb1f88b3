#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/infinity/convert/bam_folder.hpp"
#include "pipeline/infinity/convert/import_tileset.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_import(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  const std::filesystem::path output = arguments.path("--output");
  const std::string extension = lower_ascii(to_utf8(output.extension()));
  if (arguments.text("--to") == "png" || (extension != ".tis" && extension != ".bam")) {
    return Error(codes::usage, {to_utf8(output)}, "import writes a TIS or a BAM",
                 "end the output in .tis or .bam");
  }
  const std::filesystem::path folder = arguments.path("DIR");
  const ImportOptions how{arguments.has("--keep-alpha"), arguments.path("--pictures")};
  if (extension == ".bam" && !how.results.empty())
    return Error(codes::usage, {}, "--pictures applies only to a tileset", "leave it out");
  ASSET_TRY(const Converted made, extension == ".bam"
                                      ? import_bam(folder, output, conversion, job)
                                      : import_tileset(folder, output, conversion, how, job));
  return outcome_of(made);
}

}  // namespace

cli::Command import_command() {
  return {
      "import",
      "Make a tileset or BAM from exported pictures that were painted or enlarged",
      {{"DIR", "A folder that `export` wrote"}},
      with_flags(
          {{"-o,--output", "OUT", "A .tis or .bam; its pages go beside it", true},
           {"--to", "KIND", "palette or pvrz (default: pvrz, and for a BAM as exported)"},
           {"--pictures", "DIR",
            "Where an upscaler put its results, if not below the exported folder"},
           {"--keep-alpha", "", "Do not give lost holes back to a tile"}},
          {"--target", "--wed", "--columns", "--no-wed", "--tile-size", "--scale", "--quality",
           "--page-size", "--texture", "--lenient", "--liquids", "--pages-in", "--first-tis-page",
           "--compress", "--first-page", "--replace-pages", "--palette-from"}),
      {"tisconv import pictures -o hd/AR0100.TIS --to pvrz", "tisconv import frames -o HERO.BAM"},
      run_import};
}

}  // namespace asset::tisconv
