#include <fmt/format.h>

#include <asset/core/codes.hpp>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "assetview/write_cells.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/sprites/machine/script.hpp"

namespace asset::view {
namespace {

struct TracedStep {
  std::string_view text;
  Animator after;
  std::vector<std::string_view> emitted;
};

Result<std::vector<TracedStep>> trace_script(std::span<const ScriptStep> script,
                                             const BoundMachine& bound) {
  std::vector<TracedStep> traced;
  Animator animator(bound);
  std::int64_t signals = 0;
  for (const ScriptStep& step : script) {
    std::vector<std::string_view> emitted;
    const auto on_signal = [&](SignalId signal) {
      if (++signals <= limits::frames)
        emitted.push_back(bound.machine().signals()[static_cast<std::size_t>(signal)]);
    };
    step.send(bound, animator, on_signal);
    // In growing slices, so that a century of footsteps is refused before it is played.
    std::int64_t left_us = step.duration_us(bound, animator);
    for (std::int64_t slice_us = 1'000'000; step.passes_time(); slice_us *= 2) {
      animator.advance(bound, std::min(slice_us, left_us), on_signal);
      if (signals > limits::frames) {
        return Error(codes::over_limit, {},
                     concat("the script emits more than ", limits::frames, " signals by the step ",
                            in_quotes(step.text)),
                     "shorten it");
      }
      if ((left_us -= slice_us) <= 0) break;
    }
    traced.push_back({step.text, animator, std::move(emitted)});
  }
  return traced;
}

Result<std::vector<ShownFrame>> film_script(std::span<const ScriptStep> script,
                                            const BoundMachine& bound) {
  std::vector<ShownFrame> film;
  Animator animator(bound);
  const ClipPlayer& player = animator.player();
  std::int64_t total_us = 0;
  std::int64_t count = 0;
  for (const ScriptStep& step : script) {
    step.send(bound, animator, {});
    if (step.passes_time()) animator.advance(bound, 0);
    for (std::int64_t left_us = step.duration_us(bound, animator); left_us > 0;) {
      const std::int64_t shown_us =
          player.finished() ? left_us : std::min(left_us, player.frame_left_us());
      if ((total_us += shown_us) > limits::frame_duration_us || ++count > limits::frames) {
        return Error(codes::over_limit, {},
                     concat("an animation may last an hour and have ", limits::frames, " frames"),
                     "shorten the script");
      }
      if (film.empty() || film.back().player.pose(bound.atlas()) != player.pose(bound.atlas()))
        film.push_back({player, 0});
      film.back().duration_us += shown_us;
      animator.advance(bound, shown_us);
      left_us -= shown_us;
    }
  }
  if (!film.empty()) return film;
  return Error(codes::usage, {}, "no time passes in the script, so there is nothing to animate",
               "add a time or finish");
}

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

Result<cli::Outcome> draw_script(const cli::Arguments& arguments, const Output& output,
                                 std::span<const ScriptStep> script,
                                 std::span<const TracedStep> steps, const BoundMachine& bound,
                                 std::vector<Image> pages, Job& job) {
  std::vector<ShownFrame> frames;
  if (output.still) {
    for (const TracedStep& step : steps) frames.push_back({step.after.player()});
  } else {
    ASSET_TRY(frames, film_script(script, bound));
  }
  ASSET_TRY(const Look look, read_look(arguments));
  ASSET_TRY(Painter painter, Painter::create(std::move(pages), look));
  ClipCells cells(bound.atlas(), frames, painter, arguments.has("--anchors"));
  return write_cells(output, cells, frames, 0, "the script", job);
}

Result<cli::Outcome> run_trace(const cli::Arguments& arguments, Job& job) {
  std::optional<Output> output;
  if (arguments.has("--output")) {
    ASSET_TRY(output, read_still_or_animation(arguments));
  } else {
    for (const std::string_view flag : {"--zoom", "--background", "--anchors"})
      ASSET_CHECK(refuse_flag(arguments, flag, "without -o"));
  }
  ASSET_TRY(const Machine machine, load_machine(arguments.path("--machine"), &job.inputs));
  const auto script = parse_script(arguments.text("--script"), machine);
  if (!script) return script.error().in_file(arguments.text("--machine"));
  if (script->empty()) return Error(codes::usage, {}, "the script has no step", "try \"0ms\"");
  ASSET_TRY(LoadedAtlas loaded, read_atlas(arguments, job));
  ASSET_TRY(const BoundMachine bound,
            BoundMachine::bind(machine, loaded.atlas, arguments.text("--clip-prefix")));
  ASSET_TRY(const std::vector<TracedStep> steps, trace_script(*script, bound));
  cli::Outcome outcome;
  if (output) {
    ASSET_TRY(outcome,
              draw_script(arguments, *output, *script, steps, bound, std::move(loaded.pages), job));
  }
  add_lines(steps, bound, outcome);
  return outcome;
}

}  // namespace

cli::Command trace_command() {
  return {
      "trace",
      "Play a script of events on a machine, and say what each step does",
      {cli::built_file("ATLAS", "A *.atlas.json file")},
      with_shared_flags({
          {"--machine", "FILE", "A *.machine.json file", true},
          {"--script", "STEPS", "Events such as walk:left, times such as 250ms, and finish", true},
          {"--clip-prefix", "TEXT", "Stands before the name of each of the machine's clips"},
          {"-o,--output", "FILE", "Also draw it: .gif or .apng, or a .png with a cell a step"},
          {"--anchors", "", "Mark the anchor, and the frames' boxes and points"},
      }),
      {R"(assetview trace hero.atlas.json --machine player.machine.json --script "hurt finish")",
       R"(assetview trace hero.atlas.json --machine m.json --script "walk:left 2s" -o walk.gif)"},
      run_trace};
}

}  // namespace asset::view
