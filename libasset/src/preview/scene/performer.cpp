#include "preview/scene/performer.hpp"

#include "sprite/sides.hpp"

namespace asset::view {
namespace {

float share_of(std::int64_t part, std::int64_t whole) {
  return static_cast<float>(static_cast<double>(part) / static_cast<double>(whole));
}

RectF bounds_under(const Transform& map, const RectF& box) {
  const Vec2 corner = map.apply({box.x, box.y});
  const Vec2 across = map.x_axis * box.width;
  const Vec2 down = map.y_axis * box.height;
  return {corner.x + std::min(across.x, 0.0F) + std::min(down.x, 0.0F),
          corner.y + std::min(across.y, 0.0F) + std::min(down.y, 0.0F),
          std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
}

}  // namespace

Pose Performer::pose() const {
  const Atlas& atlas = role_->art->atlas();
  if (character_) return character_->player().pose(atlas);
  return {role_->frame, anchor_of(atlas.frame(role_->frame)), is_western(role_->facing)};
}

void Performer::pass_time(std::int64_t elapsed_us, const CueCallback& on_cue) {
  now_us_ += elapsed_us;
  if (!character_) return;
  character_->advance(elapsed_us, [&](const Signal& signal) {
    on_cue({*role_, signal.name, now_us_});
  });
}

void Performer::send_step(const ScriptStep& step, const CueCallback& on_cue) {
  const BoundMachine& bound = *character_->machine();
  step.send(bound, *character_->animator(), [&](SignalId signal) {
    on_cue({*role_, bound.machine().signals()[static_cast<std::size_t>(signal)], now_us_});
  });
}

void Performer::send(const Script& events, std::optional<Direction> direction,
                     const CueCallback& on_cue) {
  for (ScriptStep step : events) {
    if (!step.direction) step.direction = direction;
    send_step(step, on_cue);
  }
}

void Performer::take_due_steps(const CueCallback& on_cue) {
  const std::vector<Leg>& path = role_->path;
  for (; next_leg_ < path.size() && path[next_leg_].start_us <= now_us_; ++next_leg_) {
    const std::optional<Direction> heading = path[next_leg_].heading;
    if (heading && character_) character_->face(*heading);
    if (heading || walking_) send(heading ? role_->on_walk : role_->on_stop, heading, on_cue);
    walking_ = heading.has_value();
  }
  while (next_step_ < role_->script.size() && next_step_us_ <= now_us_) {
    const ScriptStep& step = role_->script[next_step_++];
    send_step(step, on_cue);
    if (step.passes_time()) pass_time(0, on_cue);
    next_step_us_ = now_us_ + step.duration_us(*character_->machine(), *character_->animator());
  }
  pass_time(0, on_cue);  // Fires the markers of a first frame.
}

std::int64_t Performer::next_change_us() const {
  std::int64_t next_us = INT64_MAX;
  if (next_leg_ < role_->path.size()) next_us = role_->path[next_leg_].start_us;
  if (next_step_ < role_->script.size()) next_us = std::min(next_us, next_step_us_);
  // Stopping at each frame tells the time of its cues. Whole milliseconds bound the work.
  if (character_ && !character_->player().finished())
    next_us =
        std::min(next_us, (now_us_ + character_->player().frame_left_us() + 999) / 1000 * 1000);
  return next_us;
}

void Performer::advance_to(std::int64_t time_us, const CueCallback& on_cue) {
  for (take_due_steps(on_cue); now_us_ < time_us; take_due_steps(on_cue))
    pass_time(std::min(time_us, next_change_us()) - now_us_, on_cue);
}

Stance Performer::stance(const Ground& ground) const {
  const Role& role = *role_;
  Vec2 position = role.position;
  Vec2 lift = role.offset_px;
  if (next_leg_ > 0) {
    const Leg& leg = role.path[next_leg_ - 1];
    const float done =
        now_us_ < leg.end_us ? share_of(now_us_ - leg.start_us, leg.end_us - leg.start_us) : 1;
    position = leg.from + (leg.to - leg.from) * done;
    if (leg.jump_px > 0) {
      // In the air, the steps of the ground below do not count.
      const Vec2 from = ground.pixel_of(leg.from);
      lift = lift + from + (ground.pixel_of(leg.to) - from) * done - ground.pixel_of(position);
      lift.y -= 4 * leg.jump_px * done * (1 - done);
    }
  }
  const float phase = share_of(now_us_ % role.swing.period_us, role.swing.period_us);
  const float swung = role.swing.degrees * Transform::rotation(360 * phase).x_axis.y;
  const auto spun = static_cast<float>(
      std::fmod(role.spin_degrees_a_second * static_cast<double>(now_us_) / 1e6, 360));
  Transform placement = Transform::rotation(role.rotation_degrees + spun + swung) *
                        Transform{{role.scale, 0}, {0, role.scale}};
  placement.origin = lift + Transform::rotation(swung).y_axis * role.swing.length_px;

  const Pose shown = pose();
  const Rect part = role.art->atlas().frame(shown.frame).trimmed_rect();
  const RectF sprite =
      shown.place(RectF{static_cast<float>(part.x), static_cast<float>(part.y),
                        static_cast<float>(part.width), static_cast<float>(part.height)});
  const Actor actor = ground.place(position, bounds_under(placement, sprite));
  placement.origin = placement.origin + actor.feet;
  return {actor, placement, shown.mirrored};
}

}  // namespace asset::view
