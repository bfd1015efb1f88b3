#include "atlaspack/commands.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/sprites/machine/check_machine.hpp"
#include "pipeline/sprites/machine/machine_graph.hpp"
#include "pipeline/sprites/pack/check_atlas.hpp"

namespace asset::atlaspack {
namespace {

std::vector<std::string> required_names(const cli::Arguments& arguments) {
  std::vector<std::string> required;
  for (const std::string& list : arguments.all("--require")) {
    for (const std::string_view name : split(list, ',')) {
      if (!trim(name).empty()) required.emplace_back(trim(name));
    }
  }
  return required;
}

Json verdict_json(const MachineVerdict& verdict) {
  std::vector<Json> faults;
  faults.reserve(verdict.faults.size());
  for (const MachineVerdict::Fault& fault : verdict.faults) {
    faults.push_back(JsonObject()
                         .add("code", fault.code.id)
                         .add("line", fault.line)
                         .add("script", fault.script ? Json(*fault.script) : Json::null()));
  }
  return JsonObject()
      .add("proved", faults.empty())
      .add("situations", verdict.situations)
      .add("faults", Json::list(faults));
}

Result<void> add_machine(const cli::Arguments& arguments, std::int64_t max_steps,
                         cli::Outcome& outcome, Job& job) {
  ASSET_TRY(const Machine machine, load_machine(arguments.path("--machine"), &job.inputs));
  if (arguments.has("--graph")) {
    // A drawing helps most when there are faults.
    Job part(Job::PartOf{job});
    outcome.main_output = arguments.path("--graph");
    ASSET_CHECK(write_output(outcome.main_output, bytes_of(machine_graph(machine)), part));
  }
  ASSET_TRY(const Bytes manifest, job.inputs.read(arguments.path("ATLAS")));
  const Result<Atlas> atlas = parse_atlas(manifest);
  if (!atlas) return Error(codes::already_reported);
  const MachineVerdict verdict =
      check_machine(machine, {atlas->clips().begin(), atlas->clips().end()},
                    arguments.text("--clip-prefix"), max_steps, job.log);
  outcome.summary += concat("; ", arguments.text("--machine"), " is proved in ",
                            count_of(static_cast<std::int64_t>(verdict.situations), "situation"),
                            " of ", count_of(std::ssize(machine.states()), "state"));
  outcome.json.add("machine", verdict_json(verdict));
  return {};
}

Result<cli::Outcome> run_check(const cli::Arguments& arguments, Job& job) {
  for (const std::string_view flag : {"--graph", "--clip-prefix", "--max-steps"}) {
    if (arguments.has(flag) && !arguments.has("--machine"))
      return Error(codes::usage, {}, concat(flag, " needs a machine"), "add --machine FILE");
  }
  ASSET_TRY(const std::int64_t max_steps,
            arguments.integer("--max-steps", 1, max_explored_steps, default_explored_steps));
  ASSET_TRY(const Manifest atlas,
            check_atlas(arguments.path("ATLAS"),
                        {required_names(arguments), !arguments.has("--no-verify")}, job));
  cli::Outcome outcome{.summary = concat(arguments.text("ATLAS"), ": sound, with ",
                                         count_of(std::ssize(atlas.frames), "frame"), " and ",
                                         count_of(std::ssize(atlas.clips), "clip"), " on ",
                                         count_of(std::ssize(atlas.pages), "page")),
                       .json = JsonObject()
                                   .add("frames", atlas.frames.size())
                                   .add("clips", atlas.clips.size())
                                   .add("pages", atlas.pages.size())};
  if (arguments.has("--machine")) ASSET_CHECK(add_machine(arguments, max_steps, outcome, job));
  if (!job.log.verdict()) outcome.summary.clear();
  return outcome;
}

}  // namespace

cli::Command check_command() {
  return {
      "check",
      "Prove a manifest against its pages, and a machine against its clips",
      {atlas_operand()},
      {{"--require", "NAME,...", "Frames or clips that must exist"},
       {"--machine", "FILE", "Explore all that this *.machine.json can do"},
       {"--clip-prefix", "TEXT", "Stands before the name of each of the machine's clips"},
       {"--graph", "FILE.dot", "Draw the machine, for Graphviz"},
       {"--max-steps", "N", "Give up exploring after so many steps (default 2000000)"},
       no_verify_flag()},
      {"atlaspack check build/hero.atlas.json --require idle,walk",
       "atlaspack check build/hero.atlas.json --machine player.machine.json --graph player.dot"},
      run_check};
}

}  // namespace asset::atlaspack
