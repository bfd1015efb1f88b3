#include "atlaspack/commands.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/pack/convert_project.hpp"

namespace asset::atlaspack {
namespace {

Result<cli::Outcome> run_recipe(const cli::Arguments& arguments, Job& job) {
  std::optional<std::filesystem::path> output;
  if (arguments.has("--output")) output = arguments.path("--output");
  ProjectOptions options;
  if (arguments.has("--export")) options.exports = arguments.text("--export", "");
  ASSET_TRY(const auto paths, convert_project(arguments.path("PROJECT"), output, options, job));
  cli::Outcome outcome{.main_output = paths.front()};
  std::vector<Json> outputs;
  for (const std::filesystem::path& path : paths) {
    outputs.emplace_back(to_utf8(path));
    outcome.summary_lines.push_back(to_utf8(path) + ": run it with atlaspack pack");
  }
  outcome.json.add("outputs", Json::list(outputs));
  return outcome;
}

}  // namespace

cli::Command recipe_command() {
  return {"recipe",
          "Write the recipe that equals another packer's project",
          {{.name = "PROJECT", .help = "A .tps, a .tpproj, or libGDX's pack.json"}},
          {{"-o,--output", "FILE", "Where to write it (default: beside the project)"},
           {"--export", "NAME,...", "Export these in place of the project's data format"}},
          {"atlaspack recipe sprites.tps", "atlaspack recipe raw/pack.json -o ui.pack.json"},
          run_recipe};
}

}  // namespace asset::atlaspack
