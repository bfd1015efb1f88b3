#include "pipeline/tileset/convert.hpp"

#include "core/try.hpp"
#include "pipeline/job/codes.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"
#include "tisconv/report.hpp"

namespace asset::tisconv {
namespace {

namespace fs = std::filesystem;

cli::Outcome folder_outcome(const ConvertedFolder& folder, const fs::path& output) {
  cli::Outcome outcome{.main_output = output};
  std::vector<Json> done, failed;
  for (const Converted& made : folder.done) {
    const cli::Outcome one = outcome_of(made);
    outcome.summary_lines.push_back(one.summary);
    done.push_back(one.json);
  }
  for (const fs::path& file : folder.failed) failed.emplace_back(to_utf8(file));
  outcome.summary = concat(to_utf8(output), ": ", count_of(std::ssize(done), "file"), " converted",
                           failed.empty() ? "" : concat(", ", failed.size(), " failed"));
  outcome.json.add("converted", Json::list(done)).add("failed", Json::list(failed));
  return outcome;
}

Result<cli::Outcome> run_convert(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  const fs::path input = arguments.path("IN");
  fs::path output = arguments.path("--output");
  const bool to_png = arguments.text("--to") == "png";
  std::error_code absent;
  if (fs::is_directory(input, absent)) {
    if (conversion.source.wed)
      return Error(codes::usage, {}, "--wed applies to one file, not to a folder", "leave it out");
    if (infinity_kind_of(output) == InfinityKind::tis) {
      return Error(codes::usage, {to_utf8(output)}, "a folder is converted into a folder",
                   "name one, or use `tisconv import` for exported pictures");
    }
    ASSET_TRY(const ConvertedFolder folder, convert_folder(input, output, conversion, to_png, job));
    return folder_outcome(folder, output);
  }
  if (!output.has_filename() || fs::is_directory(output, absent)) {
    output /= input.filename();
    if (to_png || infinity_kind_of(input) != InfinityKind::tis)
      output.replace_extension(to_png ? ".png" : ".tis");
  }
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
      "Convert between palette TIS, PVRZ TIS, a lone PVRZ and PNG",
      {{"IN", "A file, or a folder whose tilesets are all converted"}},
      with_flags({{"-o,--output", "OUT", "A .tis, .pvrz or .png; or a folder", true},
                  {"--to", "KIND", "palette or pvrz (default: the other kind); png for a folder"},
                  {"--write-wed", "", "From a picture, also write a plain WED"}},
                 {"--target", "--wed", "--columns", "--no-wed", "--tile-size", "--scale",
                  "--quality", "--page-size", "--texture", "--pages-in", "--assume-tile-size",
                  "--lenient", "--loose-key"}),
      {"tisconv convert AR0100.TIS -o ee/AR0100.TIS --to pvrz",
       "tisconv convert mymod -o mymod-classic --target classic",
       "tisconv convert AR0100.TIS -o hd/AR0100.TIS --scale 4",
       "tisconv convert painting.png -o XX0100.TIS --write-wed"},
      run_convert};
}

}  // namespace asset::tisconv
