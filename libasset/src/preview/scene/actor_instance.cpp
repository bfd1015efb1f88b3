#include "preview/scene/actor_instance.hpp"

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

Pose ActorInstance::pose() const {
  const Atlas& atlas = config_->art->atlas();
  if (character_) return character_->player().pose(atlas);
  return {config_->frame, anchor_of(atlas.frame(config_->frame)), is_western(config_->facing)};
}

void ActorInstance::pass_time(std::int64_t elapsed_us, const CueCallback& on_cue) {
  now_us_ += elapsed_us;
  if (!character_) return;
  character_->advance(elapsed_us, [&](const Signal& signal) {
    on_cue({*config_, signal.name, now_us_});
  });
}

void ActorInstance::send_step(const ScriptStep& step, const CueCallback& on_cue) {
  const BoundMachine& bound = *character_->machine();
  step.send(bound, *character_->animator(), [&](SignalId signal) {
    on_cue({*config_, bound.machine().signals()[static_cast<std::size_t>(signal)], now_us_});
  });
}

void ActorInstance::send(const Script& events, std::optional<Direction> direction,
                         const CueCallback& on_cue) {
  for (ScriptStep step : events) {
    if (!step.direction) step.direction = direction;
    send_step(step, on_cue);
  }
}

void ActorInstance::run_due_steps(const CueCallback& on_cue) {
  const std::vector<PathSegment>& path = config_->path;
  for (; next_segment_ < path.size() && path[next_segment_].start_us <= now_us_; ++next_segment_) {
    const std::optional<Direction> heading = path[next_segment_].heading;
    if (heading && character_) character_->face(*heading);
    if (heading || walking_) send(heading ? config_->on_walk : config_->on_stop, heading, on_cue);
    walking_ = heading.has_value();
  }
  while (next_step_ < config_->script.size() && next_step_us_ <= now_us_) {
    const ScriptStep& step = config_->script[next_step_++];
    send_step(step, on_cue);
    if (step.passes_time()) pass_time(0, on_cue);
    next_step_us_ = now_us_ + step.duration_us(*character_->machine(), *character_->animator());
  }
  pass_time(0, on_cue);  // Fires the markers of a first frame.
}

std::int64_t ActorInstance::next_change_us() const {
  std::int64_t next_us = INT64_MAX;
  if (next_segment_ < config_->path.size()) next_us = config_->path[next_segment_].start_us;
  if (next_step_ < config_->script.size()) next_us = std::min(next_us, next_step_us_);
  // Stops at each frame to time its cues. Rounding to milliseconds limits the work.
  if (character_ && !character_->player().finished())
    next_us =
        std::min(next_us, (now_us_ + character_->player().frame_left_us() + 999) / 1000 * 1000);
  return next_us;
}

void ActorInstance::advance_to(std::int64_t time_us, const CueCallback& on_cue) {
  for (run_due_steps(on_cue); now_us_ < time_us; run_due_steps(on_cue))
    pass_time(std::min(time_us, next_change_us()) - now_us_, on_cue);
}

ActorPlacement ActorInstance::placement(const Ground& ground) const {
  const ActorConfig& config = *config_;
  Vec2 position = config.position;
  Vec2 lift = config.offset_px;
  if (next_segment_ > 0) {
    const PathSegment& segment = config.path[next_segment_ - 1];
    const float done = now_us_ < segment.end_us
                           ? share_of(now_us_ - segment.start_us, segment.end_us - segment.start_us)
                           : 1;
    position = segment.from + (segment.to - segment.from) * done;
    if (segment.jump_px > 0) {
      // In the air, the steps of the ground below do not count.
      const Vec2 from = ground.pixel_of(segment.from);
      lift = lift + from + (ground.pixel_of(segment.to) - from) * done - ground.pixel_of(position);
      lift.y -= 4 * segment.jump_px * done * (1 - done);
    }
  }
  const float phase = share_of(now_us_ % config.swing.period_us, config.swing.period_us);
  const float swung = config.swing.degrees * Transform::rotation(360 * phase).x_axis.y;
  const auto spun = static_cast<float>(
      std::fmod(config.spin_degrees_per_second * static_cast<double>(now_us_) / 1e6, 360));
  Transform placement = Transform::rotation(config.rotation_degrees + spun + swung) *
                        Transform{{config.scale, 0}, {0, config.scale}};
  placement.origin = lift + Transform::rotation(swung).y_axis * config.swing.length_px;

  const Pose shown = pose();
  const Rect part = config.art->atlas().frame(shown.frame).trimmed_rect();
  const RectF sprite =
      shown.place(RectF{static_cast<float>(part.x), static_cast<float>(part.y),
                        static_cast<float>(part.width), static_cast<float>(part.height)});
  const Actor actor = ground.place(position, bounds_under(placement, sprite));
  placement.origin = placement.origin + actor.feet;
  return {actor, placement, shown.mirrored};
}

}  // namespace asset::view
