#include "core/try.hpp"
#include "pipeline/infinity/convert/check_files.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_check(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  std::vector<std::filesystem::path> inputs;
  for (const std::string& input : arguments.all("INPUT")) inputs.push_back(path_from_utf8(input));
  const CheckedFiles checked =
      check_infinity_files(inputs, conversion.source, conversion.target, job);
  return cli::Outcome{
      .summary =
          concat(count_of(static_cast<std::int64_t>(checked.files), "file"), " checked, ",
                 checked.defective == 0 ? "none" : concat(checked.defective), " with errors"),
      .json = JsonObject().add("files", checked.files).add("defective", checked.defective)};
}

}  // namespace

cli::Command check_command() {
  return {"check",
          "Report every defect, by file, tile, cell and door",
          {{.name = "INPUT", .help = "Files and folders", .repeatable = true}},
          with_flags({}, {"--target", "--wed", "--no-wed", "--pages-in"}),
          {"tisconv check mymod", "tisconv check AR0100.TIS --target classic"},
          run_check};
}

}  // namespace asset::tisconv
