#include <algorithm>
#include <asset/anim/clip_player.hpp>
#include <cmath>
#include <tuple>

#include "anim/facing.hpp"
#include "anim/playhead.hpp"
#include "core/limits.hpp"
#include "sprite/atlas_storage.hpp"

namespace asset {
namespace {

static_assert(sizeof(ClipPlayer) == 32 && std::has_unique_object_representations_v<ClipPlayer>);
static_assert(limits::frame_duration_us <= UINT32_MAX && limits::clip_repeats <= UINT16_MAX);
static_assert(direction_count <= 16, "a track's number has four bits");

std::uint32_t name_hash_of(const Atlas& atlas, ClipId clip) {
  return AtlasStorage::of(atlas).clip_name_hashes[static_cast<std::size_t>(clip)];
}

void report_markers(const Clip& clip, std::uint32_t index, const MarkerCallback& on_marker) {
  auto marker = std::partition_point(clip.markers.begin(), clip.markers.end(),
                                     [&](const Marker& each) { return each.frame < index; });
  for (; marker != clip.markers.end() && marker->frame == index; ++marker) on_marker(*marker);
}

// After the first pass, the state repeats every two passes. Subtracts as many whole pairs from
// `time_us` as fit before the clip's end, and returns the pass reached.
std::uint32_t skip_pass_pairs(const Passes& passes, std::uint32_t pass, std::int64_t& time_us) {
  if (time_us < passes.duration_us(pass, passes.first_step(pass))) return pass;
  const std::int64_t pair_us = passes.length_us(1) + passes.length_us(2);
  if (passes.endless()) {
    time_us %= pair_us;
    return pass;
  }
  const auto pairs = std::min<std::int64_t>(time_us / pair_us, (passes.last_pass() - pass) / 2);
  time_us -= pairs * pair_us;
  return pass + 2 * static_cast<std::uint32_t>(pairs);
}

}  // namespace

ClipPlayer::ClipPlayer(const Atlas& atlas, ClipId clip, Direction facing) noexcept {
  set_facing(facing);
  play(atlas, clip);
}

void ClipPlayer::play(const Atlas& atlas, ClipId clip) noexcept {
  clip_ = clip;
  const std::uint32_t hash = name_hash_of(atlas, clip);
  hash_low_ = hash & 0xFFFU;
  hash_high_ = hash >> 12 & 0xFFFU;
  choose_track(atlas.clip(clip));
  pass_ = 0;
  step_ = 0;
  steps_reported_ = 0;
  frame_left_us_ = Passes(atlas.clip(clip), track_).duration_us(0, 0);
}

std::int64_t ClipPlayer::to_clip_time(std::int64_t elapsed_us) noexcept {
  elapsed_us = std::clamp<std::int64_t>(elapsed_us, 0, max_step_us);
  // Whole seconds are scaled apart from the rest, so that no product overflows.
  const std::int64_t millionths = elapsed_us % normal_speed * speed_ + fraction_;
  set_fraction(static_cast<std::uint32_t>(millionths % normal_speed));
  return elapsed_us / normal_speed * speed_ + millionths / normal_speed;
}

Advanced ClipPlayer::cross_frames(const Atlas& atlas, std::int64_t time_us,
                                  const MarkerCallback& on_marker) {
  time_us = std::max<std::int64_t>(time_us, 0);
  if (finished()) return {false, time_us};
  const Clip& clip = atlas.clip(clip_);
  const bool reports = on_marker && !clip.markers.empty();
  if (!reports && Playhead::enter_next_frame(*this, AtlasStorage::of(atlas), time_us)) return {};
  const Passes passes(clip, track_);
  while (true) {
    for (; reports && steps_reported_ <= step_; ++steps_reported_) {
      report_markers(clip, passes.index(pass_, steps_reported_), on_marker);
    }
    steps_reported_ = std::max(steps_reported_, step_ + 1);
    if (time_us < frame_left_us_) {
      frame_left_us_ -= static_cast<std::uint32_t>(time_us);
      return {};
    }
    time_us -= frame_left_us_;
    if (step_ < passes.last_step()) {
      ++step_;
    } else if (passes.is_last(pass_)) {
      frame_left_us_ = 0;
      return {true, time_us};
    } else {
      const std::uint32_t next = passes.after(pass_);
      pass_ = static_cast<std::uint16_t>(reports ? next : skip_pass_pairs(passes, next, time_us));
      step_ = passes.first_step(pass_);
      steps_reported_ = step_;
    }
    frame_left_us_ = passes.duration_us(pass_, step_);
  }
}

void ClipPlayer::set_facing(Direction facing) noexcept {
  facing_ = facing;
  if (is_western(facing) || is_eastern(facing)) faced_west_ = is_western(facing);
}

void ClipPlayer::choose_track(const Clip& clip) noexcept {
  const TrackChoice choice = track_for(clip, facing_, faced_west_ != 0);
  track_ = choice.track & 0xFU;
  mirrored_ = choice.mirrored;
}

void ClipPlayer::face(const Atlas& atlas, Direction facing) noexcept {
  if (facing == facing_) return;
  const Clip& clip = atlas.clip(clip_);
  const std::size_t old_track = track_;
  set_facing(facing);
  choose_track(clip);
  if (track_ == old_track) return;

  const Passes before(clip, old_track);
  const Passes after(clip, track_);
  if (finished()) {
    step_ = after.last_step();
    return;
  }
  const std::int64_t played_us =
      before.length_us(pass_) - before.rest_us(pass_, step_ + 1) - frame_left_us_;
  std::int64_t time_us = std::min(played_us, after.length_us(pass_) - 1);
  for (step_ = after.first_step(pass_); time_us >= after.duration_us(pass_, step_); ++step_) {
    time_us -= after.duration_us(pass_, step_);
  }
  frame_left_us_ = after.duration_us(pass_, step_) - static_cast<std::uint32_t>(time_us);

  // Going backward, steps count from the track's end, which moves when the tracks differ in length.
  if (after.index(pass_, 0) != 0 || before.index(pass_, 0) != 0) {
    const std::int64_t longer_by = std::int64_t{after.last_step()} - before.last_step();
    steps_reported_ =
        static_cast<std::uint32_t>(std::max<std::int64_t>(0, steps_reported_ + longer_by));
  }
  steps_reported_ = std::max(steps_reported_, after.first_step(pass_));
}

void ClipPlayer::set_speed(double factor) noexcept {
  // Written so that NaN becomes 0.
  const double clamped = factor > 0 ? std::min(factor, max_speed) : 0;
  speed_ = static_cast<std::uint32_t>(std::lround(clamped * normal_speed));
}

Pose ClipPlayer::pose(const Atlas& atlas) const noexcept {
  const Clip& clip = atlas.clip(clip_);
  const FrameId frame = Playhead::frame(*this, AtlasStorage::of(atlas)).id;
  return {frame, anchor_of(atlas.frame(frame), &clip), mirrored_ != 0};
}

std::uint32_t ClipPlayer::frame_index(const Atlas& atlas) const noexcept {
  return Passes(atlas.clip(clip_), track_).index(pass_, step_);
}

std::uint32_t ClipPlayer::frame_count(const Atlas& atlas) const noexcept {
  return Passes(atlas.clip(clip_), track_).last_step() + 1;
}

std::int64_t ClipPlayer::pass_left_us(const Atlas& atlas) const noexcept {
  return frame_left_us_ + Passes(atlas.clip(clip_), track_).rest_us(pass_, step_ + 1);
}

bool ClipPlayer::fits(const Atlas& atlas) const noexcept {
  if (static_cast<std::size_t>(clip_) >= atlas.clips().size()) return false;
  const Clip& clip = atlas.clip(clip_);
  const auto hash = static_cast<std::uint32_t>(hash_high_ << 12 | hash_low_);
  if (hash != 0 && hash != name_hash_of(atlas, clip_)) return false;
  if (static_cast<int>(facing_) >= direction_count) return false;
  const TrackChoice choice = track_for(clip, facing_, faced_west_ != 0);
  if (track_ != choice.track || mirrored_ != std::uint8_t{choice.mirrored}) return false;
  const Passes passes(clip, track_);
  return pass_ <= (passes.endless() ? 2 : passes.last_pass()) &&
         step_ >= passes.first_step(pass_) && step_ <= passes.last_step() &&
         frame_left_us_ <= passes.duration_us(pass_, step_) &&
         (!finished() || (passes.is_last(pass_) && step_ == passes.last_step())) &&
         speed_ <= max_speed * normal_speed && fraction_ < normal_speed;
}

bool ClipPlayer::operator==(const ClipPlayer& other) const noexcept {
  const auto state = [](const ClipPlayer& p) {
    return std::tuple(p.frame_left_us_, p.step_, p.steps_reported_, p.speed_, +p.fraction_, p.clip_,
                      p.pass_, +p.track_, p.facing_, p.faced_west_, p.mirrored_, p.paused_);
  };
  return state(*this) == state(other);
}

}  // namespace asset
