#include "core/try.hpp"
#include "pipeline/infinity/convert/rename_area.hpp"
#include "tisconv/commands.hpp"
#include "tisconv/options.hpp"

namespace asset::tisconv {
namespace {

Result<cli::Outcome> run_rename(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Conversion conversion, read_conversion(arguments));
  ASSET_TRY(const std::vector<RenamedFile> files,
            rename_area(arguments.path("TIS"), arguments.text("NAME"), arguments.path("--output"),
                        conversion.source, job));
  cli::Outcome outcome{
      .summary = concat(arguments.text("NAME"), ": ", count_of(std::ssize(files), "file"),
                        arguments.has("--output") ? " copied" : " renamed"),
      .main_output = files.back().to};
  std::vector<Json> list;
  for (const auto& [from, to] : files) {
    outcome.summary_lines.push_back(
        concat(to_utf8(from), from == to ? " names the new tileset" : " -> " + to_utf8(to)));
    list.push_back(JsonObject().add("from", to_utf8(from)).add("to", to_utf8(to)));
  }
  outcome.json.add("renamed", Json::list(list));
  return outcome;
}

}  // namespace

cli::Command rename_command() {
  return {
      "rename",
      "Rename an area's tilesets, pages and WEDs, day and night",
      {{"TIS", "The area's tileset by day"},
       {.name = "NAME", .help = "The new name, with no extension", .names_files = false}},
      with_flags({{"-o,--output", "DIR", "Gets renamed copies; the old files stay"}},
                 {"--wed", "--no-wed", "--pages-in"}),
      {"tisconv rename AR0100.TIS XX0100", "tisconv rename original/AR0100.TIS XX0100 -o mymod"},
      run_rename};
}

}  // namespace asset::tisconv
