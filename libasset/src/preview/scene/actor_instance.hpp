#pragma once

#include <asset/iso/draw_order.hpp>

#include "preview/scene/actor_config.hpp"
#include "preview/scene/ground.hpp"

namespace asset::view {

/// A signal of a machine or a marker of a clip, with its source and time.
struct Cue {
  const ActorConfig& config;
  std::string_view name;
  std::int64_t time_us;
};
using CueCallback = Callback<const Cue&>;

/// The placement of an actor at one time.
struct ActorPlacement {
  Actor actor;
  Transform transform;  ///< From the sprite, with its anchor at the origin, to the stage.
  bool mirrored = false;
};

/// An actor while the scene runs. It borrows its config.
class ActorInstance {
 public:
  explicit ActorInstance(const ActorConfig& config)
      : config_(&config), character_(config.character) {}

  /// Plays every step up to and including `time_us`.
  void advance_to(std::int64_t time_us, const CueCallback& on_cue);
  /// `direction` is the default for events without one.
  void send(const Script& events, std::optional<Direction> direction, const CueCallback& on_cue);

  [[nodiscard]] const ActorConfig& config() const { return *config_; }
  /// Requires an actor with a machine.
  [[nodiscard]] std::string_view state() const { return character_->state(); }
  [[nodiscard]] Pose pose() const;
  [[nodiscard]] ActorPlacement placement(const Ground& ground) const;

 private:
  [[nodiscard]] std::int64_t next_change_us() const;
  void pass_time(std::int64_t elapsed_us, const CueCallback& on_cue);
  void send_step(const ScriptStep& step, const CueCallback& on_cue);
  void run_due_steps(const CueCallback& on_cue);

  const ActorConfig* config_;
  std::optional<Character> character_;
  std::int64_t now_us_ = 0;
  std::size_t next_step_ = 0;
  std::int64_t next_step_us_ = 0;
  std::size_t next_segment_ = 0;
  bool walking_ = false;
};

}  // namespace asset::view
