#pragma once

#include <asset/anim/pose.hpp>
#include <asset/core/callback.hpp>
#include <asset/core/elapsed_time.hpp>
#include <asset/sprite/atlas_data.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace asset {

using MarkerCallback = Callback<const Marker&>;

struct Advanced {
  bool ended = false;  ///< The clip ended in this step. True once, and never for an endless clip.
  /// The clip time left over after the end. Pass it to the next clip's
  /// `advance_clip_time`.
  std::int64_t leftover_us = 0;
};

/// Plays one clip. It holds no pointer and no padding, so copying its bytes saves and restores it,
/// and it never allocates. Each call that takes an atlas requires one that the player `fits`.
///
/// *Clip time* is what the durations of frames measure: the caller's time multiplied by the speed.
class ClipPlayer {
 public:
  static constexpr double max_speed = 1000;
  /// About 142 years. At a speed other than 1, a longer step is clamped to this.
  static constexpr std::int64_t max_step_us = std::int64_t{1} << 52;

  /// Requires an id of `atlas`.
  ClipPlayer(const Atlas& atlas, ClipId clip, Direction facing = Direction::e) noexcept;

  /// Starts `clip` from its beginning, also if it is the current one. Keeps facing, speed and
  /// pause.
  void play(const Atlas& atlas, ClipId clip) noexcept;

  /// The state and the markers do not depend on how time is split into steps. Whole loops are
  /// skipped at no cost when they have no marker to report.
  ///
  /// `on_marker` is called in order for each marker whose frame is entered, shown or not; those of
  /// the first frame fire in the first step, even one of 0. It must not use this player.
  Advanced advance(const Atlas& atlas, ElapsedTime elapsed, const MarkerCallback& on_marker = {}) {
    if (paused_) return {};
    if (speed_ != normal_speed) elapsed.us = to_clip_time(elapsed.us);
    return advance_clip_time(atlas, elapsed, on_marker);
  }

  /// Like `advance`, but ignores the speed and the pause. Negative time counts as 0.
  Advanced advance_clip_time(const Atlas& atlas, ElapsedTime time,
                             const MarkerCallback& on_marker = {}) {
    // Most steps stay within a frame, and need not touch the atlas.
    if (static_cast<std::uint64_t>(time.us) < frame_left_us_ && step_ < steps_reported_) {
      frame_left_us_ -= static_cast<std::uint32_t>(time.us);
      return {};
    }
    return cross_frames(atlas, time.us, on_marker);
  }

  /// Turns, keeping the pass and the time within it; no marker is lost or repeated.
  ///
  /// A clip without directions is taken to face east and is mirrored for the western half; `n` and
  /// `s` keep the side faced last. Otherwise the nearest of the clip's directions and their mirror
  /// images is shown, and a tie goes to the one nearer to east or west.
  void face(const Atlas& atlas, Direction facing) noexcept;
  [[nodiscard]] Direction facing() const noexcept { return facing_; }

  /// Rounded to a millionth, and clamped to [0, `max_speed`].
  void set_speed(double factor) noexcept;
  [[nodiscard]] double speed() const noexcept { return speed_ / double{normal_speed}; }
  void set_paused(bool paused) noexcept { paused_ = paused; }
  [[nodiscard]] bool paused() const noexcept { return paused_; }

  [[nodiscard]] ClipId clip() const noexcept { return clip_; }
  /// Whether the clip has ended and holds its last frame.
  [[nodiscard]] bool finished() const noexcept { return frame_left_us_ == 0; }
  [[nodiscard]] Pose pose(const Atlas& atlas) const noexcept;
  /// The current frame's index in the clip's list of frames.
  [[nodiscard]] std::uint32_t frame_index(const Atlas& atlas) const noexcept;
  /// The number of frames in that list, which may depend on the facing.
  [[nodiscard]] std::uint32_t frame_count(const Atlas& atlas) const noexcept;
  /// Clip time until the current frame ends, and until the current pass does; 0 when finished.
  [[nodiscard]] std::int64_t frame_left_us() const noexcept { return frame_left_us_; }
  [[nodiscard]] std::int64_t pass_left_us(const Atlas& atlas) const noexcept;

  /// Whether `atlas` has the same clip under this player's id, and the position lies within it.
  /// Check this after copying the bytes from a save, or after replacing the atlas.
  [[nodiscard]] bool fits(const Atlas& atlas) const noexcept;

  /// Returns the state as one line of JSON. It names the clip, so it survives a repack.
  [[nodiscard]] std::string save(const Atlas& atlas) const;
  /// Exact if the clip is unchanged; otherwise the position is clamped to the new clip. Fails if
  /// the text is damaged or the atlas has no clip of that name.
  [[nodiscard]] static Result<ClipPlayer> restore(const Atlas& atlas, std::string_view saved);

  /// Compares the playback state. Like ids, it is meaningful within one atlas.
  [[nodiscard]] bool operator==(const ClipPlayer& other) const noexcept;

 private:
  friend class MachineRun;
  friend struct PlayerSave;
  friend struct Playhead;
  static constexpr std::uint32_t normal_speed = 1'000'000;

  [[nodiscard]] std::int64_t to_clip_time(std::int64_t elapsed_us) noexcept;
  Advanced cross_frames(const Atlas& atlas, std::int64_t time_us, const MarkerCallback& on_marker);
  void set_fraction(std::uint32_t millionths) noexcept { fraction_ = millionths & 0xFFFFFU; }
  void choose_track(const Clip& clip) noexcept;
  void set_facing(Direction facing) noexcept;

  std::uint32_t frame_left_us_ = 0;
  std::uint32_t step_ = 0;            // Counts frames from the end at which this pass starts.
  std::uint32_t steps_reported_ = 0;  // The steps of this pass below this have fired their markers.
  std::uint32_t speed_ = normal_speed;
  std::uint32_t fraction_ : 20 = 0;  // Millionths of a microsecond carried over by speed scaling.
  // A hash of the clip's name, in two halves. It is 0 in what release 0.1.0 saved.
  std::uint32_t hash_low_ : 12 = 0;
  ClipId clip_{};
  std::uint16_t pass_ = 0;
  std::uint16_t track_ : 4 = 0;
  std::uint16_t hash_high_ : 12 = 0;
  Direction facing_ = Direction::e;
  // Bytes rather than bools, so that `fits` is safe on the bytes of a damaged save.
  std::uint8_t faced_west_ = 0;
  std::uint8_t mirrored_ = 0;
  std::uint8_t paused_ = 0;
};

}  // namespace asset
