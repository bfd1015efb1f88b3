#include "pipeline/sprites/machine/script.hpp"

#include <algorithm>
#include <asset/anim/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/values.hpp"
#include "sprite/sides.hpp"

namespace asset {
namespace {

using Kind = ScriptStep::Kind;

Result<ScriptStep> parse_step(std::string_view word, const Machine& machine) {
  ScriptStep step{.text = std::string(word)};
  if (word == "finish") {
    step.kind = Kind::finish;
    return step;
  }
  if (word.find_first_of("0123456789.") == 0) {
    step.kind = Kind::time;
    ASSET_TRY(step.time_us, parse_time_us(word));
    return step;
  }
  const std::string_view name = word.substr(0, word.find(':'));
  if (name.size() < word.size()) {
    step.direction = parse_facing(word.substr(name.size() + 1));
    if (!step.direction)
      return unexpected_value("left, right or a direction such as ne after the colon", word);
  }
  step.kind = name == "pause" ? Kind::pause : name == "resume" ? Kind::resume : Kind::event;
  if (const Result<EventId> event = machine.find_event(name)) {
    step.event = *event;
  } else if (step.kind == Kind::event) {
    std::vector<std::string_view> known{"finish", "pause", "resume"};
    known.insert(known.end(), machine.events().begin(), machine.events().end());
    return Error(codes::machine_unknown_name, {}, "no event is named " + in_quotes(name),
                 suggest(name, known));
  }
  return step;
}

}  // namespace

std::int64_t ScriptStep::duration_us(const BoundMachine& machine, const Animator& animator) const {
  return kind == Kind::finish ? animator.player().pass_left_us(machine.atlas()) : time_us;
}

void ScriptStep::send(const BoundMachine& machine, Animator& animator,
                      const SignalCallback& on_signal) const {
  set_pause(animator);
  if (event && direction) {
    animator.send(machine, *event, *direction, on_signal);
  } else if (event) {
    animator.send(machine, *event, on_signal);
  }
}

Result<std::vector<ScriptStep>> parse_script(std::string_view text, const Machine& machine) {
  std::vector<ScriptStep> steps;
  DiagnosticList faults;
  for (std::size_t number = 1; !(text = trim(text)).empty(); ++number) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(word.size());
    if (Result<ScriptStep> step = parse_step(word, machine)) {
      steps.push_back(*std::move(step));
    } else {
      const Diagnostic fault = step.error().diagnostics().front();
      faults.error(fault.code, {}, concat("step ", number, " of the script: ", fault.cause),
                   fault.remedy);
    }
  }
  if (faults.has_errors()) return Error(faults);
  return steps;
}

}  // namespace asset
