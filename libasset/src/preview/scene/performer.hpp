#pragma once

#include <asset/iso/draw_order.hpp>

#include "preview/scene/ground.hpp"
#include "preview/scene/role.hpp"

namespace asset::view {

/// A machine's signal, or a clip's marker.
struct Cue {
  const Role& role;
  std::string_view name;
  std::int64_t time_us;
};
using CueCallback = Callback<const Cue&>;

/// Where an actor is at one moment.
struct Stance {
  Actor actor;
  Transform placement;  ///< From the sprite, with its anchor at the origin, to the stage.
  bool mirrored = false;
};

/// Plays a role, which must outlive it.
class Performer {
 public:
  explicit Performer(const Role& role) : role_(&role), character_(role.character) {}

  /// Plays all that is due up to and at that time.
  void advance_to(std::int64_t time_us, const CueCallback& on_cue);
  /// `direction` goes with the events that name none.
  void send(const Script& events, std::optional<Direction> direction, const CueCallback& on_cue);

  [[nodiscard]] const Role& role() const { return *role_; }
  /// Requires a role with a machine.
  [[nodiscard]] std::string_view state() const { return character_->state(); }
  [[nodiscard]] Pose pose() const;
  [[nodiscard]] Stance stance(const Ground& ground) const;

 private:
  [[nodiscard]] std::int64_t next_change_us() const;
  void pass_time(std::int64_t elapsed_us, const CueCallback& on_cue);
  void send_step(const ScriptStep& step, const CueCallback& on_cue);
  void take_due_steps(const CueCallback& on_cue);

  const Role* role_;
  std::optional<Character> character_;
  std::int64_t now_us_ = 0;
  std::size_t next_step_ = 0;
  std::int64_t next_step_us_ = 0;
  std::size_t next_leg_ = 0;
  bool walking_ = false;
};

}  // namespace asset::view
