#include "core/try.hpp"
#include "pipeline/job/codes.hpp"
#include "pipeline/tileset/import_tileset.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_import(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  const std::filesystem::path output = arguments.path("--output");
  if (arguments.text("--to") == "png" || !equal_in_any_case(to_utf8(output.extension()), ".tis"))
    return Error(codes::usage, {to_utf8(output)}, "import writes a TIS", "end the output in .tis");
  ASSET_TRY(const Converted made, import_tileset(arguments.path("DIR"), output, conversion,
                                                 arguments.has("--keep-alpha"), job));
  return outcome_of(made);
}

}  // namespace

cli::Command import_command() {
  return {"import",
          "Make a tileset from exported pictures that were painted or enlarged",
          {{"DIR", "A folder that `export` wrote"}},
          with_flags({{"-o,--output", "OUT.TIS", "Its pages go beside it", true},
                      {"--to", "KIND", "palette or pvrz (default)"},
                      {"--keep-alpha", "", "Do not give lost holes back to a tile"}},
                     {"--target", "--wed", "--columns", "--no-wed", "--tile-size", "--scale",
                      "--quality", "--page-size", "--texture", "--lenient"}),
          {"tisconv import pictures -o hd/AR0100.TIS --to pvrz"},
          run_import};
}

}  // namespace asset::tisconv
