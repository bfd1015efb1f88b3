#pragma once

// Scripts such as `walk:left 250ms jumpStart finish`, which stand in for a game.

#include <asset/anim/animator.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

struct ScriptStep {
  enum class Kind : std::uint8_t { event, time, finish, pause, resume };
  Kind kind = Kind::event;
  std::optional<EventId> event{};  ///< `pause` and `resume` have one if the machine declares it.
  std::optional<Direction> direction{};
  std::int64_t time_us = 0;
  std::string text{};

  /// The time that passes in this step. Requires an animator at its normal speed.
  [[nodiscard]] std::int64_t duration_us(const BoundMachine& machine,
                                         const Animator& animator) const;
  [[nodiscard]] bool passes_time() const { return kind == Kind::time || kind == Kind::finish; }
  void set_pause(Animator& animator) const {
    if (kind == Kind::pause || kind == Kind::resume) animator.set_paused(kind == Kind::pause);
  }
  /// Applies the step, except that no time passes.
  void send(const BoundMachine& machine, Animator& animator, const SignalCallback& on_signal) const;
};

/// Reports every bad step. Errors have no place.
[[nodiscard]] Result<std::vector<ScriptStep>> parse_script(std::string_view text,
                                                           const Machine& machine);

}  // namespace asset
