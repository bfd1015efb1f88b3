#pragma once

#include <asset/anim/clip_player.hpp>
#include <asset/anim/machine.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// Called for each signal, in order. It must not use the animator that calls it.
using SignalCallback = Callback<SignalId>;

/// One character playing a machine: events go in; a clip, a facing and signals come out.
///
/// It is 48 bytes with no pointer and no padding, so copying its bytes saves and restores it, and
/// it never allocates. Each call requires a machine for which `fits` is true, and ids of that
/// machine.
class Animator {
 public:
  /// In the machine's start state, with no flag set. Starting emits nothing.
  explicit Animator(const BoundMachine& machine, Direction facing = Direction::e) noexcept;
  /// At the beginning of `state`, with `flags` set.
  Animator(const BoundMachine& machine, StateId state, std::span<const FlagId> flags,
           Direction facing = Direction::e) noexcept;

  /// Applies the event's rules. The markers on a new clip's first frame fire in the next `advance`,
  /// even one of 0.
  void send(const BoundMachine& machine, EventId event, const SignalCallback& on_signal = {});
  /// The same, with the direction that rules with `"face": true` turn to.
  void send(const BoundMachine& machine, EventId event, Direction direction,
            const SignalCallback& on_signal = {});

  /// Time left over when a clip ends carries into the next. The state and the signals do not depend
  /// on how time is split into steps, and cycles that emit nothing are skipped at no cost.
  void advance(const BoundMachine& machine, ElapsedTime elapsed,
               const SignalCallback& on_signal = {});

  /// A paused animator still takes events.
  void set_paused(bool paused) noexcept { player_.set_paused(paused); }
  void set_speed(double factor) noexcept { player_.set_speed(factor); }

  /// What to draw: the clip, the pose and the facing.
  [[nodiscard]] const ClipPlayer& player() const noexcept { return player_; }
  [[nodiscard]] StateId state() const noexcept { return state_; }
  [[nodiscard]] bool is_set(FlagId flag) const noexcept {
    return (flags_ >> static_cast<int>(flag) & 1) != 0;
  }

  /// Whether its ids mean the same in `machine`. Check this after copying the bytes from a save, or
  /// after replacing the machine or the atlas.
  [[nodiscard]] bool fits(const BoundMachine& machine) const noexcept;

  /// Returns the state as one line of JSON. It holds names, so it survives a repack and edits of
  /// the machine.
  [[nodiscard]] std::string save(const BoundMachine& machine) const;
  /// Like `ClipPlayer::restore`. If the state now shows another clip, that starts from its
  /// beginning. Fails if the text is damaged or the machine lacks the state or a flag.
  [[nodiscard]] static Result<Animator> restore(const BoundMachine& machine,
                                                std::string_view saved);

  friend bool operator==(const Animator&, const Animator&) = default;

 private:
  friend class MachineRun;

  ClipPlayer player_;
  std::uint64_t flags_ = 0;
  std::uint32_t names_crc32_ = 0;  // Of the machine's states and flags, whose ids are kept here.
  StateId state_{};
  Direction heading_;  // Where it will face once its state lets it turn.
  std::uint8_t reserved_ = 0;
};

}  // namespace asset
