#include "core/try.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_renumber(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  std::vector<std::filesystem::path> inputs;
  for (const std::string& input : arguments.all("INPUT")) inputs.push_back(path_from_utf8(input));
  const std::filesystem::path output = arguments.path("--output");
  ASSET_TRY(const auto results, renumber_pages(inputs, output, conversion, job));
  return outcome_of(results, "renumbered", output);
}

}  // namespace

cli::Command renumber_command() {
  return {"renumber",
          "Give the pages of MOS and BAM files free numbers, without encoding them anew",
          {{.name = "INPUT", .help = "Files and folders", .repeatable = true}},
          with_flags({{"-o,--output", "DIR", "Gets the files and their pages", true}},
                     {"--pages-in", "--first-page", "--replace-pages"}),
          {"tisconv renumber one/A.BAM other/B.BAM -o mymod --first-page 4200"},
          run_renumber};
}

}  // namespace asset::tisconv
