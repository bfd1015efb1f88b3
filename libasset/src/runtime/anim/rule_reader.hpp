#pragma once

#include <map>
#include <string>
#include <vector>

#include "anim/machine_definition.hpp"
#include "core/json.hpp"

namespace asset {

/// Appends rules to a machine whose states, flags and tags have their names.
class RuleReader {
 public:
  /// `excluded` holds, for each flag, a bitmask of the flags that setting it clears.
  RuleReader(MachineDefinition& machine, std::vector<std::uint64_t> excluded)
      : machine_(machine), excluded_(std::move(excluded)) {}

  enum class Site : std::uint8_t { event, clip, enter_or_leave, rest };
  /// `rest` must be read before the rules of entering and leaving.
  [[nodiscard]] RuleList read_rules(JsonValue value, Site site);
  [[nodiscard]] RuleList read_guards(JsonValue value);
  [[nodiscard]] Target read_target(JsonValue value) const;
  /// Returns a bitmask.
  [[nodiscard]] std::uint64_t read_tags(JsonValue value) const;

  /// Sorts the signals by name, and assigns their ids. Call it after the last rule.
  void number_signals();

 private:
  [[nodiscard]] Rule read_rule(JsonValue value, Site site);
  void read_guard(JsonValue value, Rule& rule) const;
  void read_flag_changes(JsonValue object, Site site, Rule& rule) const;
  void read_signals(JsonValue value, Rule& rule);

  MachineDefinition& machine_;
  std::vector<std::uint64_t> excluded_;
  std::map<std::string, SignalId, std::less<>> signals_;  // By first appearance, until numbered.
};

}  // namespace asset
