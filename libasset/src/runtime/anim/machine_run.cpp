#include "anim/machine_run.hpp"

#include <algorithm>
#include <bit>

namespace asset {

void MachineRun::send(EventId event, std::optional<Direction> direction) {
  if (state().is_final) return;
  const std::uint64_t flags_before = animator_.flags_;
  follow(apply(machine_.events[static_cast<std::size_t>(event)], direction), flags_before);
}

void MachineRun::advance(std::int64_t elapsed_us) {
  if (player_.paused()) return;
  std::optional<std::int64_t> left_us =
      play(player_.speed_ == ClipPlayer::normal_speed ? std::max<std::int64_t>(elapsed_us, 0)
                                                      : player_.to_clip_time(elapsed_us));
  if (!left_us) return;

  // Brent's cycle detection: once the animator's state repeats, whole cycles can be skipped.
  Animator earlier = animator_;
  std::int64_t earlier_left_us = *left_us;
  for (std::uint64_t count = 1, earlier_signals = signals_; (left_us = play(*left_us)); ++count) {
    if (animator_ == earlier && signals_ == earlier_signals && *left_us < earlier_left_us)
      *left_us %= earlier_left_us - *left_us;
    if (std::has_single_bit(count)) {
      earlier = animator_;
      earlier_left_us = *left_us;
      earlier_signals = signals_;
    }
  }
}

std::optional<std::int64_t> MachineRun::play(std::int64_t time_us) {
  if (player_.finished() || state().still_frame) return std::nullopt;
  const MachineBinding::State& bound = binding_.state(animator_.state_);
  const std::uint64_t flags_before = animator_.flags_;
  Target target;
  const auto on_marker = [&](const Marker& marker) {
    const Target to = apply(bound.on_marker[&marker - atlas_.clip(bound.clip).markers.data()]);
    if (target.kind == Target::Kind::none) target = to;
  };
  Advanced advanced;
  if (bound.on_marker.empty()) {
    advanced = player_.advance_clip_time(atlas_, time_us);
    if (!advanced.ended) return std::nullopt;
    time_us = advanced.leftover_us;
  } else {
    // A marker may end the state, so time stops at each frame.
    const bool markers_are_due = player_.steps_reported_ <= player_.step_;
    if (!markers_are_due && time_us < player_.frame_left_us()) {
      player_.advance_clip_time(atlas_, time_us);
      return std::nullopt;
    }
    const std::int64_t step_us = markers_are_due ? 0 : player_.frame_left_us();
    advanced = player_.advance_clip_time(atlas_, step_us, on_marker);
    time_us -= step_us;
  }
  if (advanced.ended) {
    target = apply(state().on_end);
    if (target.kind == Target::Kind::none) target = state().next;
  }
  follow(target, flags_before);
  return time_us;
}

Target MachineRun::apply(RuleList rules, std::optional<Direction> direction) {
  if (witness_ != nullptr) witness_->tried(rules);
  const Situation before = situation();
  for (const Rule& rule : machine_.rules_of(rules)) {
    if (!rule.guard.holds(before)) continue;
    if (witness_ != nullptr) witness_->fired(rule);
    animator_.flags_ = (animator_.flags_ & ~rule.clear) | rule.set;
    if (const auto heading = rule.faces_event ? direction : rule.faces) {
      animator_.heading_ = *heading;
      aimed_ = true;
    }
    if (on_signal_ != nullptr) {
      for (const SignalId signal : rule.emit) (*on_signal_)(signal);
      signals_ += rule.emit.size();
    }
    if (rule.to.kind != Target::Kind::none) return rule.to;
  }
  return {};
}

void MachineRun::follow(Target target, std::uint64_t flags_before) {
  const bool kept_facing = state().keeps_facing;
  bool enters = target.kind == Target::Kind::state;
  if (target.kind == Target::Kind::rest ||
      (!enters && animator_.flags_ != flags_before && machine_.is_resting(animator_.state_) &&
       !state().is_final)) {
    const Rule& choice = machine_.choose_rest(situation());
    if (witness_ != nullptr) {
      witness_->tried(machine_.rest);
      witness_->fired(choice);
    }
    target = choice.to;
    enters = target.state != animator_.state_;
  }
  if (enters) enter(target.state);
  if (!kept_facing || !state().keeps_facing || (enters && aimed_)) turn();
  aimed_ = false;
}

void MachineRun::enter(StateId next) {
  const auto for_tags = [&](std::uint64_t tags, RuleList Behaviour::*rules) {
    tags &= ~(std::uint64_t{1} << MachineDefinition::resting_tag);
    for (; tags != 0; tags &= tags - 1) (void)apply(machine_.tags[std::countr_zero(tags)].*rules);
  };
  const std::uint64_t tags_before = state().tags;
  const std::uint64_t tags_after = machine_.state(next).tags;
  (void)apply(state().on_leave);
  for_tags(tags_before & ~tags_after, &Behaviour::on_leave);
  animator_.state_ = next;
  player_.play(atlas_, binding_.state(next).clip);
  seek_still_frame();
  if (witness_ != nullptr) witness_->entered(next);
  for_tags(tags_after & ~tags_before, &Behaviour::on_enter);
  (void)apply(state().on_enter);
}

void MachineRun::turn() {
  if (player_.facing() == animator_.heading_) return;
  player_.face(atlas_, animator_.heading_);
  seek_still_frame();
}

void MachineRun::seek_still_frame() {
  const auto wanted = state().still_frame;
  if (!wanted) return;
  player_.play(atlas_, player_.clip());
  const std::uint32_t index = std::min(*wanted, player_.frame_count(atlas_) - 1);
  while (player_.frame_index(atlas_) != index)
    player_.advance_clip_time(atlas_, player_.frame_left_us());
}

}  // namespace asset
