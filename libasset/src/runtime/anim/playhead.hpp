#pragma once

#include <algorithm>
#include <asset/anim/clip_player.hpp>
#include <cstdint>

#include "anim/passes.hpp"

namespace asset {

/// The inside of a player, for the library's own code that runs once a sprite.
struct Playhead {
  explicit Playhead(const ClipPlayer& player)
      : track(player.track_), pass(player.pass_), step(player.step_), side(player.mirrored_) {}

  std::uint32_t track;
  std::uint32_t pass;
  std::uint32_t step;
  std::size_t side;  ///< 1 when mirrored, else 0.

  // The two common cases of `advance`.

  /// Takes the time off the frame, and tells whether that was all there is to do. If not,
  /// `give_back` must follow. Has no branch on the time, which no processor could guess.
  [[nodiscard]] static bool spend_in_frame(ClipPlayer& player, std::uint32_t elapsed_us) {
    const std::uint32_t left_us = player.frame_left_us_;
    player.frame_left_us_ = left_us - elapsed_us;
    if (!runs_plainly(player)) [[unlikely]] {
      return false;
    }
    return elapsed_us < left_us;
  }
  static void give_back(ClipPlayer& player, std::uint32_t elapsed_us) {
    player.frame_left_us_ += elapsed_us;
  }

  /// For a player that does not stay in its frame, and has no marker to report. `duration_of` gives
  /// what `passes.duration_us` would. Changes nothing and gives false unless the time ends in the
  /// next frame.
  template <class DurationOf>
  [[nodiscard]] static bool enter_next_frame(ClipPlayer& player, const Passes& passes,
                                             DurationOf duration_of, std::uint32_t elapsed_us) {
    if (!runs_plainly(player)) return false;
    std::uint32_t next_pass = player.pass_;
    std::uint32_t next_step = player.step_ + 1;
    std::uint32_t reported = player.steps_reported_;
    if (next_step > passes.last_step()) {
      if (passes.is_last(next_pass)) return false;
      next_pass = passes.after(next_pass);
      next_step = passes.first_step(next_pass);
      reported = 0;
    }
    const std::uint32_t into_us = elapsed_us - player.frame_left_us_;
    const std::uint32_t duration_us = duration_of(next_pass, next_step);
    if (into_us >= duration_us) return false;
    player.frame_left_us_ = duration_us - into_us;
    player.pass_ = static_cast<std::uint16_t>(next_pass);
    player.step_ = next_step;
    player.steps_reported_ = std::max(reported, next_step + 1);
    return true;
  }

 private:
  /// At normal speed, not paused, and with no marker due.
  [[nodiscard]] static bool runs_plainly(const ClipPlayer& player) {
    return player.speed_ == ClipPlayer::normal_speed && player.paused_ == 0 &&
           player.step_ < player.steps_reported_;
  }
};

}  // namespace asset
