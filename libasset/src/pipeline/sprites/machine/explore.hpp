#pragma once

#include <asset/anim/animator.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace asset {

/// Everything that a machine can do. Each script is the shortest that reaches its case, in the
/// syntax of `assetview trace`; none means that the case is unreachable.
struct Exploration {
  using Script = std::optional<std::string>;

  /// False when the limit of steps was reached. The findings are then correct but incomplete.
  bool complete = false;
  /// Combinations of state, flags and place among the markers of the clip.
  std::size_t situations = 0;

  // By state.
  std::vector<Script> entered;
  std::vector<Script> trapped;  ///< Reaches the state with flags that allow no exit.
  // By rule.
  std::vector<Script> tried;  ///< Triggers the rule, whether or not its guard holds.
  std::vector<bool> fired;
  std::vector<Script> broken;  ///< Violates an entry of `never`.
};

/// Sends every event in every situation, and lets time pass to each marker and end, breadth first.
[[nodiscard]] Exploration explore(const BoundMachine& machine, std::int64_t max_steps);

}  // namespace asset
