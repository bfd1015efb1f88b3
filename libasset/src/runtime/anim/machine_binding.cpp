#include "anim/machine_binding.hpp"

#include <algorithm>
#include <asset/anim/codes.hpp>

#include "core/text.hpp"

namespace asset {
namespace {

const Clip* clip_of(const MachineState& state, const Atlas& atlas, std::string_view prefix) {
  const Result<ClipId> id = atlas.find_clip(concat(prefix, state.clip));
  return id ? &atlas.clip(*id) : nullptr;
}

RuleList rules_for(const Marker& marker, const MachineState& state) {
  for (const MarkerHook& hook : state.on_marker) {
    if (hook.marker == marker.name) return hook.rules;
  }
  return {};
}

bool is_shown_first(const Marker& marker, const Clip& clip) {
  return std::any_of(clip.tracks.begin(), clip.tracks.end(), [&](const ClipTrack& track) {
    return marker.frame == (clip.reverse ? track.frames.size() - 1 : 0);
  });
}

// The states to which a marker on the first frame of `from` can lead.
std::vector<StateId> instant_successors(const MachineDefinition& machine, StateId from,
                                        const Clip* clip) {
  std::vector<StateId> successors;
  const MachineState& state = machine.state(from);
  if (clip == nullptr || state.still_frame || state.is_final) return successors;
  bool rests = false;
  for (const Marker& marker : clip->markers) {
    if (!is_shown_first(marker, *clip)) continue;
    for (const Rule& rule : machine.rules_of(rules_for(marker, state))) {
      if (rule.to.kind == Target::Kind::state) successors.push_back(rule.to.state);
      rests = rests || rule.to.kind == Target::Kind::rest ||
              (machine.is_resting(from) && (rule.set | rule.clear) != 0);
    }
  }
  for (const Rule& choice : machine.rules_of(rests ? machine.rest : RuleList())) {
    if (choice.to.state != from) successors.push_back(choice.to.state);
  }
  return successors;
}

}  // namespace

std::vector<Diagnostic> lacking_art(const MachineDefinition& machine, StateId id,
                                    const Atlas& atlas, std::string_view clip_prefix) {
  const MachineState& state = machine.state(id);
  const std::string owner = "the state " + in_quotes(machine.name_of(id));
  DiagnosticList faults;
  const Result<ClipId> found = atlas.find_clip(concat(clip_prefix, state.clip));
  if (!found) {
    faults.error(codes::machine_clip_missing, state.clip_place,
                 concat(owner, " shows the clip ", in_quotes(concat(clip_prefix, state.clip)),
                        ", which the atlas lacks"),
                 found.error().diagnostics().front().remedy);
    return faults.items();
  }
  const Clip& clip = atlas.clip(*found);
  std::size_t frames = SIZE_MAX;
  for (const ClipTrack& track : clip.tracks) frames = std::min(frames, track.frames.size());
  if (state.still_frame && state.still_frame != MachineState::last_frame &&
      *state.still_frame >= frames) {
    faults.error(codes::machine_clip_missing, state.place,
                 concat(owner, " shows frame ", *state.still_frame, ", but the last of the clip ",
                        in_quotes(clip.name), " is ", frames - 1));
  }
  std::vector<std::string_view> markers;
  markers.reserve(clip.markers.size());
  for (const Marker& marker : clip.markers) markers.push_back(marker.name);
  for (const MarkerHook& hook : state.on_marker) {
    if (std::find(markers.begin(), markers.end(), hook.marker) != markers.end()) continue;
    faults.error(codes::machine_marker_missing, hook.place,
                 concat(owner, " waits for the marker ", in_quotes(hook.marker),
                        ", which the clip ", in_quotes(clip.name), " lacks"),
                 suggest(hook.marker, markers));
  }
  return faults.items();
}

std::vector<StateId> instant_cycle(const MachineDefinition& machine, const Atlas& atlas,
                                   std::string_view clip_prefix) {
  // A search in depth, on a stack of its own.
  enum class Visit : std::uint8_t { not_yet, on_path, done };
  std::vector<Visit> visits(machine.states.size());
  std::vector<StateId> path;
  std::vector<std::vector<StateId>> untried(1);
  for (std::size_t i = machine.states.size(); i-- > 0;)
    untried[0].push_back(static_cast<StateId>(i));
  while (!path.empty() || !untried[0].empty()) {
    if (untried.back().empty()) {
      visits[static_cast<std::size_t>(path.back())] = Visit::done;
      path.pop_back();
      untried.pop_back();
      continue;
    }
    const StateId next = untried.back().back();
    untried.back().pop_back();
    Visit& visit = visits[static_cast<std::size_t>(next)];
    if (visit == Visit::done) continue;
    path.push_back(next);
    if (visit == Visit::on_path) return {std::find(path.begin(), path.end(), next), path.end()};
    visit = Visit::on_path;
    untried.push_back(
        instant_successors(machine, next, clip_of(machine.state(next), atlas, clip_prefix)));
  }
  return {};
}

Result<BoundMachine> BoundMachine::bind(Machine machine, const Atlas& atlas,
                                        std::string_view clip_prefix) {
  const MachineDefinition& definition = definition_of(machine);
  if (clip_prefix.empty()) clip_prefix = packed_clip_prefix(definition, atlas);
  DiagnosticList faults;
  for (std::size_t i = 0; i < definition.states.size(); ++i) {
    for (Diagnostic& fault : lacking_art(definition, static_cast<StateId>(i), atlas, clip_prefix))
      faults.write(std::move(fault));
  }
  if (const auto cycle = instant_cycle(definition, atlas, clip_prefix); !cycle.empty()) {
    std::vector<std::string_view> names;
    names.reserve(cycle.size());
    for (const StateId state : cycle) names.push_back(definition.name_of(state));
    faults.error(codes::machine_instant_cycle, definition.state(cycle.front()).place,
                 concat("markers on first frames can lead round ", join(names, " -> "),
                        " without time passing"));
  }
  if (faults.has_errors()) return Error(faults);

  MachineBinding binding;
  for (const MachineState& state : definition.states) {
    MachineBinding::State& bound = binding.states.emplace_back();
    bound.clip = *atlas.find_clip(concat(clip_prefix, state.clip));
    if (state.on_marker.empty()) continue;
    for (const Marker& marker : atlas.clip(bound.clip).markers)
      bound.on_marker.push_back(rules_for(marker, state));
  }
  return BoundMachine(std::move(machine), atlas,
                      std::make_shared<const MachineBinding>(std::move(binding)));
}

}  // namespace asset
