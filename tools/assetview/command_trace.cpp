#include <fmt/format.h>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "preview/pictures/trace.hpp"

namespace asset::view {
namespace {

std::string_view facing_word(const ClipPlayer& player, const Atlas& atlas) {
  if (atlas.clip(player.clip()).tracks.front().direction) return to_string(player.facing());
  return player.pose(atlas).mirrored ? "left" : "right";
}

void add_lines(std::span<const TracedStep> steps, const BoundMachine& bound,
               cli::Outcome& outcome) {
  const Machine& machine = bound.machine();
  std::size_t step_width = 0, state_width = 0;
  for (const TracedStep& step : steps) step_width = std::max(step_width, step.text.size());
  for (const std::string& state : machine.states())
    state_width = std::max(state_width, state.size());
  for (const auto& [text, animator, emitted] : steps) {
    const ClipPlayer& player = animator.player();
    const std::string& state = machine.states()[static_cast<std::size_t>(animator.state())];
    const std::string_view facing = facing_word(player, bound.atlas());
    std::vector<std::string_view> flags;
    for (std::size_t flag = 0; flag < machine.flags().size(); ++flag) {
      if (animator.is_set(static_cast<FlagId>(flag))) flags.push_back(machine.flags()[flag]);
    }
    outcome.json_lines.push_back(JsonObject()
                                     .add("step", text)
                                     .add("clip", bound.atlas().clip(player.clip()).name)
                                     .add("frame", player.frame_index(bound.atlas()))
                                     .add("facing", facing)
                                     .add("emitted", Json::list({emitted.begin(), emitted.end()}))
                                     .add("state", state)
                                     .add("flags", Json::list({flags.begin(), flags.end()})));
    const std::string line =
        fmt::format("{:{}}  {:{}}  frame {}  {:5}{}{}", text, step_width, state, state_width,
                    player.frame_index(bound.atlas()), facing,
                    flags.empty() ? "" : concat("  [", join(flags, " "), ']'),
                    emitted.empty() ? "" : "  emits " + join(emitted, " "));
    outcome.listing += printable(trim(line)) + '\n';
  }
}

Result<cli::Outcome> run_trace(const cli::Arguments& arguments, Job& job) {
  std::optional<Output> output;
  if (arguments.has("--output")) {
    ASSET_TRY(output, read_output(arguments, AlsoWrites::animations, Zoom::whole));
  } else {
    for (const std::string_view flag : {"--zoom", "--background", "--anchors"})
      ASSET_CHECK(refuse_flag(arguments, flag, "without -o"));
  }
  ASSET_TRY(const Machine machine, load_machine(arguments.path("--machine"), &job.inputs));
  const auto script = parse_script(arguments.text("--script"), machine);
  if (!script) return script.error().in_file(arguments.text("--machine"));
  if (script->empty()) return Error(codes::usage, {}, "the script has no step", "try \"0ms\"");
  ASSET_TRY(LoadedAtlas loaded, load_atlas_operand(arguments, job));
  ASSET_TRY(const BoundMachine bound,
            BoundMachine::bind(machine, loaded.atlas, arguments.text("--clip-prefix")));
  ASSET_TRY(const std::vector<TracedStep> steps, trace_script(*script, bound));
  cli::Outcome outcome;
  if (output) {
    const Result<Rendering> rendering = render_script(*script, bound, std::move(loaded.pages),
                                                      arguments.has("--anchors"), *output, job);
    ASSET_TRY(outcome, write_view(*output, rendering, job));
  }
  add_lines(steps, bound, outcome);
  return outcome;
}

}  // namespace

cli::Command trace_command() {
  return {
      "trace",
      "Play a script of events on a machine, and say what each step does",
      {sprites_operand},
      with_sprite_flags({
          {"--machine", "FILE", "A *.machine.json file", true},
          {"--script", "STEPS", "Events such as walk:left, times such as 250ms, and finish", true},
          {"--clip-prefix", "TEXT", "Prefix of the machine's clip names (default: the recipe's)"},
          {"-o,--output", "FILE", "Also draw it: .gif or .apng, or a .png with a cell a step"},
          {"--anchors", "", "Mark the anchor, and the frames' boxes and points"},
      }),
      {R"(assetview trace hero.atlas.json --machine player.machine.json --script "hurt finish")",
       R"(assetview trace hero.atlas.json --machine m.json --script "walk:left 2s" -o walk.gif)"},
      run_trace};
}

}  // namespace asset::view
