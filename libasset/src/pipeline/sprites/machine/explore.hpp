#pragma once

#include <asset/anim/animator.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace asset {

/// All that can happen to a machine. A script is the shortest that shows something, in the words of
/// `assetview trace`; none means that it never happens.
struct Exploration {
  using Script = std::optional<std::string>;

  /// False when the limit of steps was reached. What was found is then true, but not all.
  bool complete = false;
  /// Combinations of state, flags and place among the markers of the clip.
  std::size_t situations = 0;

  // By state.
  std::vector<Script> entered;
  std::vector<Script> trapped;  ///< In it, with flags that let nothing lead out.
  // By rule.
  std::vector<Script> tried;  ///< Its event, marker or other occasion comes about.
  std::vector<bool> fired;
  std::vector<Script> broken;  ///< For those of `never`.
};

/// Sends every event in every situation, and lets time pass to each marker and end, breadth first.
[[nodiscard]] Exploration explore(const BoundMachine& machine, std::int64_t most_steps);

}  // namespace asset
