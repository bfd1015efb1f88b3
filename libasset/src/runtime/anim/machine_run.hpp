#pragma once

#include <asset/anim/animator.hpp>
#include <optional>

#include "anim/machine_definition.hpp"

namespace asset {

/// Lets the checker observe the same code that a game runs.
class MachineWitness {
 public:
  virtual ~MachineWitness() = default;
  virtual void tried(RuleList rules) = 0;
  virtual void fired(const Rule& rule) = 0;
  virtual void entered(StateId state) = 0;
};

/// The interpreter of machines. One instance serves one call on an animator.
class MachineRun {
 public:
  MachineRun(const BoundMachine& machine, Animator& animator, const SignalCallback* on_signal,
             MachineWitness* witness = nullptr) noexcept
      : machine_(definition_of(machine.machine())),
        binding_(binding_of(machine)),
        atlas_(machine.atlas()),
        animator_(animator),
        player_(animator.player_),
        on_signal_(on_signal != nullptr && *on_signal ? on_signal : nullptr),
        witness_(witness) {}

  void send(EventId event, std::optional<Direction> direction);
  void advance(std::int64_t elapsed_us);
  /// Moves a state that shows one frame to that frame.
  void seek_still_frame();

  [[nodiscard]] Situation situation() const {
    return machine_.situation(animator_.state_, animator_.flags_);
  }

 private:
  [[nodiscard]] const MachineState& state() const { return machine_.state(animator_.state_); }
  /// Advances within one state. Returns the time left if it stopped early, at a marker or an end.
  [[nodiscard]] std::optional<std::int64_t> play(std::int64_t time_us);
  [[nodiscard]] Target apply(RuleList rules, std::optional<Direction> direction = {});
  void follow(Target target, std::uint64_t flags_before);
  void enter(StateId next);
  void turn();

  const MachineDefinition& machine_;
  const MachineBinding& binding_;
  const Atlas& atlas_;
  Animator& animator_;
  ClipPlayer& player_;
  const SignalCallback* on_signal_;  // Null when nobody listens.
  MachineWitness* witness_;
  bool aimed_ = false;  // A rule has set the heading since the last `follow`.
  std::uint64_t signals_ = 0;
};

}  // namespace asset
