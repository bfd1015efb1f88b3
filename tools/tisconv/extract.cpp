#include "pipeline/infinity/archive/extract.hpp"

#include <fmt/format.h>

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "tisconv/commands.hpp"

namespace asset::tisconv {
namespace {

Json resources_json(std::span<const GameResource* const> resources) {
  std::vector<Json> list;
  for (const GameResource* resource : resources)
    list.push_back(JsonObject().add("name", resource->name).add("source", resource->source));
  return Json::list(list);
}

cli::Outcome listing_of(std::span<const GameResource* const> resources) {
  cli::Outcome outcome{.json = JsonObject().add("resources", resources_json(resources))};
  for (const GameResource* resource : resources)
    outcome.listing += printable(fmt::format("{:14}{}", resource->name, resource->source)) + '\n';
  return outcome;
}

Result<cli::Outcome> run_extract(const cli::Arguments& arguments, Job& job) {
  const auto patterns = arguments.all("PATTERN"), areas = arguments.all("--area");
  ResourceQuery query{{patterns.begin(), patterns.end()}, {areas.begin(), areas.end()}};
  if (patterns.empty() && areas.empty()) {
    if (arguments.has("--output")) {
      return Error(codes::usage, {}, "nothing is named to extract",
                   "give a pattern, which may be \"*\", or --area");
    }
    query.patterns.emplace_back("*");
  }
  ASSET_TRY(GameFolder game, GameFolder::open(arguments.path("GAME"), job));
  const std::vector<const GameResource*> wanted = select_resources(game, query, job);
  if (!arguments.has("--output")) return listing_of(wanted);
  const std::filesystem::path output = arguments.path("--output");
  ASSET_TRY(const Extracted made, extract_resources(game, wanted, output, job));
  return cli::Outcome{
      .summary = concat(to_utf8(output), ": ", count_of(std::ssize(made.done), "file"),
                        " extracted, ", made.bytes, " bytes",
                        made.failed.empty() ? "" : concat(", ", made.failed.size(), " failed")),
      .json = JsonObject()
                  .add("extracted", resources_json(made.done))
                  .add("failed", resources_json(made.failed))
                  .add("bytes", made.bytes),
      .main_output = output};
}

}  // namespace

cli::Command extract_command() {
  return {"extract",
          "List or take out the graphics of an installed game",
          {{"GAME", "The folder that holds chitin.key"},
           {.name = "PATTERN",
            .help = "Names, with * and ?, in any letter case",
            .repeatable = true,
            .required = false,
            .names_files = false}},
          {{"-o,--output", "DIR", "Gets the files and their pages; without it, they are listed"},
           {"--area", "NAME", "An area's WEDs, tilesets, minimaps and bitmaps; may be repeated"}},
          {"tisconv extract ~/games/bg2 'AR01*.TIS'",
           "tisconv extract ~/games/bg2 --area AR0100 -o original"},
          run_extract};
}

}  // namespace asset::tisconv
