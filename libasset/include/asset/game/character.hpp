#pragma once

#include <asset/anim/animator.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/game/sprites.hpp>
#include <asset/iso/draw_order.hpp>
#include <optional>
#include <string>

namespace asset {

/// A machine's signal; or, from a character without a machine, a clip's marker.
struct Signal {
  std::string_view name;
  std::optional<SignalId> id{};  ///< None for a marker.

  friend bool operator==(const Signal& signal, std::string_view text) {
    return signal.name == text;
  }
  friend bool operator==(const Signal& signal, SignalId other) { return signal.id == other; }
};

/// Must not use the character that calls it.
using SignalHandler = Callback<const Signal&>;

/// The nearest of the 16 directions to a movement on the screen. None for no movement.
[[nodiscard]] std::optional<Direction> direction_of(Vec2 movement) noexcept;

/// An animated sprite with a position, driven by a machine or playing single clips. It keeps its
/// art alive, and can be copied and moved freely. It allocates only to follow a reload.
class Character {
 public:
  /// Plays a machine of the atlas's recipe. `machine` is as for `Sprites::machine`.
  [[nodiscard]] static Result<Character> create(const Sprites& sprites,
                                                std::string_view machine = {},
                                                Direction facing = Direction::e);
  /// Plays a machine that the game has loaded itself.
  [[nodiscard]] static Result<Character> create(const Sprites& sprites, const Machine& machine,
                                                std::string_view clip_prefix = {},
                                                Direction facing = Direction::e);
  /// Plays a clip, without a machine. Requires an id of the current atlas.
  Character(const Sprites& sprites, ClipId clip, Direction facing = Direction::e);

  Vec2 position{};                       ///< In the level's cells.
  float lift_px = 0;                     ///< Above the ground, as in a jump.
  float radius = Actor::default_radius;  ///< Half the side of its footprint, in cells.
  float scale = 1;
  Rgba color{255, 255, 255, 255};  ///< Straight alpha.

  /// Sends an event to the machine. Rules with `"face": true` turn to `direction`. Fails, and
  /// suggests a name, if the machine has no such event.
  [[nodiscard]] Result<void> send(std::string_view event, std::optional<Direction> direction = {},
                                  const SignalHandler& on_signal = {});
  /// Ignores an id that the machine does not have, as may happen after a reload.
  void send(EventId event, std::optional<Direction> direction = {},
            const SignalHandler& on_signal = {});

  /// Switches to a clip, unless it is the current one. This ends the machine, if there is one.
  [[nodiscard]] Result<void> play(std::string_view clip);
  /// Starts the current clip again. Does nothing with a machine.
  void restart() noexcept;
  /// Turns a character that has no machine. A machine turns only on events.
  void face(Direction facing) noexcept;

  /// Lets time pass. This, `send` and `play` first change to reloaded art, by the names of the
  /// state, flags and clip. If the new art does not fit, the character keeps the old.
  void advance(ElapsedTime elapsed, const SignalHandler& on_signal = {});

  /// Draws the current frame with its anchor `lift_px` above `feet`. A `Level` does this for you.
  void draw(DrawContext& context, Vec2 feet, std::int64_t z = 0) const;
  /// The pixels that the current frame covers, relative to the feet.
  [[nodiscard]] RectF bounds() const noexcept;

  /// The atlas that `player()` plays.
  [[nodiscard]] const Atlas& atlas() const noexcept;
  [[nodiscard]] const ClipPlayer& player() const noexcept {
    return animator_ ? animator_->player() : player_;
  }
  [[nodiscard]] Direction facing() const noexcept { return player().facing(); }
  void set_speed(double factor) noexcept;
  void set_paused(bool paused) noexcept;

  // Null without a machine.
  [[nodiscard]] const BoundMachine* machine() const noexcept {
    return machine_ ? &*machine_ : nullptr;
  }
  [[nodiscard]] const Animator* animator() const noexcept {
    return animator_ ? &*animator_ : nullptr;
  }
  [[nodiscard]] Animator* animator() noexcept { return animator_ ? &*animator_ : nullptr; }
  /// The name of the machine's state; without a machine, that of the clip.
  [[nodiscard]] std::string_view state() const noexcept;

  /// `save` and `restore` of its animator or, without a machine, of its player.
  [[nodiscard]] std::string save() const;
  [[nodiscard]] Result<void> restore(std::string_view saved);

 private:
  Character(const Sprites& sprites, const BoundMachine& machine, Direction facing);
  void follow_reload();
  [[nodiscard]] bool change_art();
  [[nodiscard]] SignalCallback named_signals(const SignalHandler& on_signal) const;

  Sprites sprites_;
  std::shared_ptr<const Sprites::Version> shown_;
  std::weak_ptr<const Sprites::Version> latest_tried_;
  ClipPlayer player_;  // Used without a machine.
  std::optional<BoundMachine> machine_;
  std::optional<Animator> animator_;
  std::optional<std::string> packed_machine_;  // Its name, if the machine is the recipe's.
  std::string clip_prefix_;                    // Otherwise.
};

}  // namespace asset
