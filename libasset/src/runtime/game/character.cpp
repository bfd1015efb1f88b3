#include <asset/game/character.hpp>
#include <asset/game/codes.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/draw_clip.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "game/sprites_data.hpp"

namespace asset {
namespace {

// For a machine that has lost a flag or the state. Its clip starts again.
Animator carried_over(const Animator& old, const Machine& from, const BoundMachine& to) {
  std::vector<FlagId> flags;
  for (std::size_t i = 0; i < from.flags().size(); ++i) {
    const Result<FlagId> flag = to.machine().find_flag(from.flags()[i]);
    if (flag && old.is_set(static_cast<FlagId>(i))) flags.push_back(*flag);
  }
  const Result<StateId> state =
      to.machine().find_state(from.states()[static_cast<std::size_t>(old.state())]);
  const ClipPlayer& player = old.player();
  Animator animator =
      state ? Animator(to, *state, flags, player.facing()) : Animator(to, player.facing());
  animator.set_speed(player.speed());
  animator.set_paused(player.paused());
  return animator;
}

}  // namespace

std::optional<Direction> direction_of(Vec2 movement) noexcept {
  if (movement == Vec2{}) return std::nullopt;
  const auto alignment = [movement](int direction) {
    const Vec2 down =
        Transform::rotation(360.0F / direction_count * static_cast<float>(direction)).y_axis;
    return -down.x * movement.x - down.y * movement.y;
  };
  int best = 0;
  for (int direction = 1; direction < direction_count; ++direction) {
    if (alignment(direction) > alignment(best)) best = direction;
  }
  return static_cast<Direction>(best);
}

Character::Character(const Sprites& sprites, ClipId clip, Direction facing)
    : sprites_(sprites), shown_(sprites.shared_->current), player_(sprites.atlas(), clip, facing) {}

Character::Character(const Sprites& sprites, const BoundMachine& machine, Direction facing)
    : Character(sprites, Animator(machine).player().clip()) {
  machine_ = machine;
  animator_.emplace(machine, facing);
}

Result<Character> Character::create(const Sprites& sprites, std::string_view machine,
                                    Direction facing) {
  ASSET_TRY(const BoundMachine bound, sprites.machine(machine));
  Character character(sprites, bound, facing);
  character.packed_machine_ = machine;
  return character;
}

Result<Character> Character::create(const Sprites& sprites, const Machine& machine,
                                    std::string_view clip_prefix, Direction facing) {
  ASSET_TRY(const BoundMachine bound, BoundMachine::bind(machine, sprites.atlas(), clip_prefix));
  Character character(sprites, bound, facing);
  character.clip_prefix_ = clip_prefix;
  return character;
}

void Character::follow_reload() {
  const auto& latest = sprites_.shared_->current;
  if (latest == shown_ || latest == latest_tried_.lock()) return;
  latest_tried_ = latest;
  if (change_art()) shown_ = latest;
}

bool Character::change_art() {
  if (!machine_) {
    const Result<ClipPlayer> restored =
        ClipPlayer::restore(sprites_.atlas(), player_.save(atlas()));
    if (restored) player_ = *restored;
    return restored.ok();
  }
  const Result<BoundMachine> bound =
      packed_machine_ ? sprites_.machine(*packed_machine_)
                      : BoundMachine::bind(machine_->machine(), sprites_.atlas(), clip_prefix_);
  if (!bound) return false;
  const Result<Animator> restored = Animator::restore(*bound, animator_->save(*machine_));
  animator_ = restored ? *restored : carried_over(*animator_, machine_->machine(), *bound);
  machine_ = *bound;
  return true;
}

SignalCallback Character::named_signals(const SignalHandler& on_signal) const {
  if (!on_signal) return {};
  return [&on_signal, names = machine_->machine().signals()](SignalId id) {
    on_signal({names[static_cast<std::size_t>(id)], id});
  };
}

Result<void> Character::send(std::string_view event, std::optional<Direction> direction,
                             const SignalHandler& on_signal) {
  if (!machine_) {
    return Error(codes::character_without_machine, {},
                 concat("there is no machine to take the event ", in_quotes(event)));
  }
  // `event` may be a name in the machine or the atlas that a reload replaces.
  const auto before_reload = shown_ != sprites_.shared_->current ? machine_ : std::nullopt;
  follow_reload();
  ASSET_TRY(const EventId id, machine_->machine().find_event(event));
  send(id, direction, on_signal);
  return {};
}

void Character::send(EventId event, std::optional<Direction> direction,
                     const SignalHandler& on_signal) {
  follow_reload();
  if (!machine_ || static_cast<std::size_t>(event) >= machine_->machine().events().size()) return;
  if (direction) {
    animator_->send(*machine_, event, *direction, named_signals(on_signal));
  } else {
    animator_->send(*machine_, event, named_signals(on_signal));
  }
}

Result<void> Character::play(std::string_view clip) {
  const auto& latest = sprites_.shared_->current;
  ASSET_TRY(const ClipId id, latest->atlas.find_clip(clip));
  follow_reload();  // This may free the text of `clip`.
  ClipPlayer next = player();
  if (shown_ != latest) {  // The old clip is not in the reloaded atlas.
    next = ClipPlayer(latest->atlas, id, facing());
    next.set_speed(player().speed());
    next.set_paused(player().paused());
  } else if (machine_ || next.clip() != id) {
    next.play(latest->atlas, id);
  }
  shown_ = latest;
  player_ = next;
  machine_.reset();
  animator_.reset();
  return {};
}

void Character::restart() noexcept {
  if (!machine_) player_.play(atlas(), player_.clip());
}

void Character::face(Direction facing) noexcept {
  if (!machine_) player_.face(atlas(), facing);
}

void Character::advance(ElapsedTime elapsed, const SignalHandler& on_signal) {
  follow_reload();
  if (machine_) {
    animator_->advance(*machine_, elapsed, named_signals(on_signal));
  } else if (on_signal) {
    player_.advance(atlas(), elapsed, [&](const Marker& marker) { on_signal({marker.name}); });
  } else {
    player_.advance(atlas(), elapsed);
  }
}

void Character::draw(DrawContext& context, Vec2 feet, std::int64_t z) const {
  context.push();
  context.set_color(color);
  draw_clip(context, atlas(), shown_->pages, player(),
            {.position = {feet.x, feet.y - lift_px}, .z = z, .scale = {scale, scale}});
  context.pop();
}

RectF Character::bounds() const noexcept {
  const RectF box = clip_bounds(atlas(), player());
  return {box.x * scale, box.y * scale - lift_px, box.width * scale, box.height * scale};
}

const Atlas& Character::atlas() const noexcept { return shown_->atlas; }

void Character::set_speed(double factor) noexcept {
  animator_ ? animator_->set_speed(factor) : player_.set_speed(factor);
}

void Character::set_paused(bool paused) noexcept {
  animator_ ? animator_->set_paused(paused) : player_.set_paused(paused);
}

std::string_view Character::state() const noexcept {
  if (!machine_) return atlas().clip(player_.clip()).name;
  return machine_->machine().states()[static_cast<std::size_t>(animator_->state())];
}

std::string Character::save() const {
  return machine_ ? animator_->save(*machine_) : player_.save(atlas());
}

Result<void> Character::restore(std::string_view saved) {
  follow_reload();
  if (machine_) {
    ASSET_TRY(animator_, Animator::restore(*machine_, saved));
  } else {
    ASSET_TRY(player_, ClipPlayer::restore(sprites_.atlas(), saved));
    shown_ = sprites_.shared_->current;
  }
  return {};
}

}  // namespace asset
