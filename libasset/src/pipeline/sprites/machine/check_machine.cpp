#include "pipeline/sprites/machine/check_machine.hpp"

#include <algorithm>

#include "anim/machine_binding.hpp"
#include "core/text.hpp"
#include "pipeline/sprites/machine/codes.hpp"
#include "pipeline/sprites/machine/explore.hpp"
#include "sprite/manifest.hpp"
#include "sprite/passes.hpp"

namespace asset {
namespace {

using Script = Exploration::Script;

// With placeholders for missing clips, the machine can be explored, and one missing clip does not
// make everything after it unreachable.
std::vector<Clip> with_placeholders(std::vector<Clip> clips, const MachineDefinition& machine,
                                    std::string_view prefix) {
  for (const MachineState& state : machine.states) {
    const std::string name = concat(prefix, state.clip);
    auto clip = std::partition_point(clips.begin(), clips.end(),
                                     [&](const Clip& each) { return each.name < name; });
    if (clip == clips.end() || clip->name != name) {
      const ClipFrame frame{.duration_us = 100'000};
      clip = clips.insert(clip,
                          {.name = name, .mode = ClipMode::once, .tracks = {{{}, {frame, frame}}}});
    }
    std::size_t frames = SIZE_MAX;
    for (ClipTrack& track : clip->tracks) {
      if (state.still_frame && state.still_frame != MachineState::last_frame &&
          track.frames.size() <= *state.still_frame)
        track.frames.resize(*state.still_frame + 1, ClipFrame(track.frames.back()));
      frames = std::min(frames, track.frames.size());
    }
    for (const MarkerHook& hook : state.on_marker) {
      if (std::none_of(clip->markers.begin(), clip->markers.end(),
                       [&](const Marker& marker) { return marker.name == hook.marker; }))
        clip->markers.push_back({hook.marker, static_cast<std::uint32_t>(frames - 1)});
    }
  }
  return clips;
}

class FaultFinder {
 public:
  FaultFinder(const BoundMachine& bound, const Exploration& found)
      : bound_(bound), machine_(definition_of(bound.machine())), found_(found) {}

  struct Found {
    Diagnostic diagnostic;
    Script script;
  };
  std::vector<Found> faults;

  void check_state(StateId id, const Atlas& art, std::string_view clip_prefix) {
    const MachineState& state = machine_.state(id);
    const Script& entered = found_.entered[static_cast<std::size_t>(id)];
    const std::string subject = "the state " + in_quotes(machine_.name_of(id));
    for (Diagnostic& lack : lacking_art(machine_, id, art, clip_prefix))
      faults.push_back({std::move(lack), entered});
    const Clip& clip = bound_.atlas().clip(binding_of(bound_).state(id).clip);
    const bool waits_forever = state.awaits_end && (state.still_frame || Passes(clip, 0).endless());
    if (waits_forever) {
      add(codes::waits_for_loop, state.place, entered,
          concat(subject, " waits for the end of the clip ", in_quotes(clip.name),
                 state.still_frame ? ", but shows only one frame" : ", which loops"));
    }
    if (!found_.complete) return;
    if (!entered) report_unreachable(id, subject);
    const Script& trapped = found_.trapped[static_cast<std::size_t>(id)];
    if (trapped && !state.is_final && !waits_forever && machine_.states.size() > 1)
      add(codes::no_way_out, state.place, trapped, "nothing leads out of " + subject);
    if (!entered) return;
    if (!waits_forever) check_rules(state.on_end);
    for (const MarkerHook& hook : state.on_marker) check_rules(hook.rules);
    check_behaviour(state);
  }

  void check_shared_rules() {
    for (const Rule& rule : machine_.rules_of(machine_.never)) {
      if (const Script& script = found_.broken[index_of(rule)])
        add(codes::never_happens, rule.place, script, in_quotes(rule.guard_text) + " comes true");
    }
    if (!found_.complete) return;
    check_rules(machine_.rest);
    for (const RuleList rules : machine_.events) check_rules(rules);
    for (const Behaviour& tag : machine_.tags) check_behaviour(tag);
  }

 private:
  [[nodiscard]] std::size_t index_of(const Rule& rule) const {
    return &rule - machine_.rules.data();
  }

  void add(const Code& code, const Place& place, const Script& script, std::string cause) {
    faults.push_back({{Severity::error, code, place, std::move(cause)}, script});
  }

  // The closest script is one that triggers a rule that leads to the state.
  void report_unreachable(StateId id, const std::string& subject) {
    for (const Rule& rule : machine_.rules) {
      const Script& tried = found_.tried[index_of(rule)];
      if (rule.to.kind != Target::Kind::state || rule.to.state != id || !tried) continue;
      return add(codes::state_unreachable, machine_.state(id).place, tried,
                 concat(subject, " is never entered, though the rule on line ", rule.place.line,
                        " names it"));
    }
    add(codes::state_unreachable, machine_.state(id).place, {}, subject + " is never entered");
  }

  void check_behaviour(const Behaviour& behaviour) {
    check_rules(behaviour.on_enter);
    check_rules(behaviour.on_leave);
  }

  void check_rules(RuleList rules) {
    const Rule* always_ends = nullptr;
    for (const Rule& rule : machine_.rules_of(rules)) {
      const Script& tried = found_.tried[index_of(rule)];
      if (!found_.fired[index_of(rule)]) {
        add(codes::rule_never_fires, rule.place, tried,
            concat(rule.place.json_path, " never fires: ", why_not(rule, tried, always_ends)));
      }
      if (always_ends == nullptr && rule.guard.empty() && rule.to.kind != Target::Kind::none)
        always_ends = &rule;
    }
  }

  static std::string why_not(const Rule& rule, const Script& tried, const Rule* always_ends) {
    if (!tried) return "its occasion never comes";
    if (always_ends != nullptr)
      return concat("the rule on line ", always_ends->place.line, " always ends the list first");
    if (rule.guard.empty()) return "an earlier rule always ends the list";
    return in_quotes(rule.guard_text) + " never holds when its turn comes";
  }

  const BoundMachine& bound_;
  const MachineDefinition& machine_;
  const Exploration& found_;
};

}  // namespace

MachineVerdict check_machine(const Machine& machine, std::vector<Clip> clips,
                             std::string_view clip_prefix, std::int64_t max_steps, LogSink& log) {
  const MachineDefinition& definition = definition_of(machine);
  const Atlas mended =
      make_atlas(Manifest{.clips = with_placeholders(clips, definition, clip_prefix)});
  const Atlas art = make_atlas(Manifest{.clips = std::move(clips)});
  MachineVerdict verdict;
  const auto report = [&](Diagnostic fault, const Script& script) {
    verdict.faults.push_back({fault.code, fault.place.line, script});
    if (script)
      fault.cause += script->empty() ? " (at the start)" : concat(" (script: ", *script, ')');
    log.write(std::move(fault));
  };
  const Result<BoundMachine> bound = BoundMachine::bind(machine, mended, clip_prefix);
  if (!bound) {
    for (Diagnostic& fault : BoundMachine::bind(machine, art, clip_prefix).error().diagnostics())
      report(std::move(fault), {});
    return verdict;
  }

  const Exploration found = explore(*bound, max_steps);
  verdict.situations = found.situations;
  if (!found.complete) {
    report({Severity::error,
            codes::too_large_to_explore,
            {definition.file},
            concat("the machine is not proved: ", max_steps, " steps found ", found.situations,
                   " situations of ", count_of(std::ssize(definition.states), "state"), " and ",
                   count_of(std::ssize(definition.flag_names), "flag"), ", and there may be more")},
           {});
  }
  FaultFinder finder(*bound, found);
  for (std::size_t state = 0; state < definition.states.size(); ++state)
    finder.check_state(static_cast<StateId>(state), art, clip_prefix);
  finder.check_shared_rules();
  std::stable_sort(finder.faults.begin(), finder.faults.end(), [](const auto& a, const auto& b) {
    return a.diagnostic.place.line < b.diagnostic.place.line;
  });
  for (auto& [diagnostic, script] : finder.faults) report(std::move(diagnostic), script);
  return verdict;
}

}  // namespace asset
