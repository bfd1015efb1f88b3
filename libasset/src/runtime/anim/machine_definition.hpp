#pragma once

#include <asset/anim/machine.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "anim/guard.hpp"
#include "core/limits.hpp"

namespace asset {

/// Where a rule leads.
struct Target {
  enum class Kind : std::uint8_t {
    none,  ///< The following rules are tried too.
    stay,
    rest,
    state,
  };
  Kind kind = Kind::none;
  StateId state{};
};

struct Rule {
  Guard guard{};
  std::uint64_t set = 0;
  std::uint64_t clear = 0;  ///< With the flags that those of `set` exclude.
  bool faces_event = false;
  std::optional<Direction> faces{};
  std::vector<SignalId> emit{};
  Target to{};
  Place place{};
  std::string guard_text{};
};

/// A range of a machine's `rules`.
struct RuleList {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// What states and tags share. A tag's rules run when it is gained or lost.
struct Behaviour {
  RuleList on_enter;
  RuleList on_leave;
  bool keeps_facing = false;  ///< A state's includes its tags'.
};

struct MarkerHook {
  std::string marker;
  RuleList rules;
  Place place;
};

struct MachineState : Behaviour {
  static constexpr std::uint32_t last_frame = UINT32_MAX;

  std::string clip;
  std::optional<std::uint32_t> still_frame;
  std::uint64_t tags = 0;
  bool is_final = false;
  std::vector<MarkerHook> on_marker;
  RuleList on_end;
  Target next;
  /// Whether something is to happen when its clip ends.
  bool awaits_end = false;
  Place place;
  Place clip_place;
};

struct MachineDefinition {
  /// The tag of the states that `rest` names. It comes after all that can be declared.
  static constexpr std::uint16_t resting_tag = limits::machine_tags;

  std::string file;
  std::vector<std::string> state_names, flag_names, tag_names, event_names, signal_names;
  std::uint32_t names_crc32 = 0;

  std::vector<Rule> rules;
  std::vector<MachineState> states;
  std::vector<Behaviour> tags;
  std::vector<RuleList> events;
  RuleList rest;   ///< Each names a state, and the last has no guard.
  RuleList never;  ///< Only guards. Only the checker reads them.
  StateId start{};

  [[nodiscard]] std::span<const Rule> rules_of(RuleList list) const {
    return std::span(rules).subspan(list.first, list.count);
  }
  [[nodiscard]] const MachineState& state(StateId id) const {
    return states[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] const std::string& name_of(StateId id) const {
    return state_names[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] bool is_resting(StateId id) const { return (state(id).tags >> resting_tag) != 0; }
  [[nodiscard]] Situation situation(StateId id, std::uint64_t flags) const {
    return {flags, state(id).tags, static_cast<std::uint16_t>(id)};
  }
  /// The rule of `rest` that applies.
  [[nodiscard]] const Rule& choose_rest(const Situation& now) const {
    const Rule* rule = &rules[rest.first];
    while (!rule->guard.holds(now)) ++rule;
    return *rule;
  }
};

struct MachineBinding {
  struct State {
    ClipId clip{};
    /// For each of the clip's markers. Empty when the state has no marker rules.
    std::vector<RuleList> on_marker;
  };
  std::vector<State> states;

  [[nodiscard]] const State& state(StateId id) const {
    return states[static_cast<std::size_t>(id)];
  }
};

/// Returns the index of `name` in sorted `names`. `kind` is for the error message.
[[nodiscard]] Result<std::uint16_t> find_machine_name(std::span<const std::string> names,
                                                      std::string_view name, std::string_view kind);

[[nodiscard]] inline const MachineDefinition& definition_of(const Machine& machine) noexcept {
  return *machine.definition_;
}
[[nodiscard]] inline const MachineBinding& binding_of(const BoundMachine& machine) noexcept {
  return *machine.binding_;
}

}  // namespace asset
