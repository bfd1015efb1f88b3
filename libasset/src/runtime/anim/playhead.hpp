#pragma once

#include <algorithm>
#include <asset/anim/clip_player.hpp>
#include <cstdint>

#include "sprite/atlas_storage.hpp"

namespace asset {

/// Access to a player's private state, for the library's per-sprite code.
struct Playhead {
  [[nodiscard]] static const BakedFrame& frame(const ClipPlayer& player,
                                               const AtlasStorage& atlas) {
    return atlas.frame(atlas.track_number(player.clip_, player.track_), player.pass_, player.step_);
  }
  /// Returns 1 when mirrored, else 0.
  [[nodiscard]] static std::size_t side(const ClipPlayer& player) { return player.mirrored_; }

  /// At normal speed, not paused, and with no marker due.
  [[nodiscard]] static bool runs_normally(const ClipPlayer& player) {
    return player.speed_ == ClipPlayer::normal_speed && player.paused_ == 0 &&
           player.step_ < player.steps_reported_;
  }

  // The two common cases of `advance`. Neither branches on where in its clip the player is, since
  // that is unpredictable.

  /// Subtracts the time from the frame, and returns whether that is all there is to do. If not,
  /// `undo_spend` must follow.
  [[nodiscard]] static bool spend_in_frame(ClipPlayer& player, std::uint32_t time_us) {
    const std::uint32_t left_us = player.frame_left_us_;
    player.frame_left_us_ = left_us - time_us;
    if (!runs_normally(player)) [[unlikely]]
      return false;
    return time_us < left_us;
  }
  static void undo_spend(ClipPlayer& player, std::uint32_t time_us) {
    player.frame_left_us_ += time_us;
  }

  /// Reports no marker. Returns false, and changes nothing, unless the time ends in the next frame.
  [[nodiscard]] static ASSET_FORCE_INLINE bool enter_next_frame(ClipPlayer& player,
                                                                const AtlasStorage& atlas,
                                                                std::int64_t time_us) {
    const std::size_t track = atlas.track_number(player.clip_, player.track_);
    const Passes& passes = atlas.passes_of_track[track];
    const std::uint32_t wraps = mask_of(player.step_ == passes.last_step());
    if ((wraps & mask_of(passes.is_last(player.pass_))) != 0) return false;
    const std::uint32_t next_pass = passes.after(player.pass_);
    const std::uint32_t pass = (next_pass & wraps) | (player.pass_ & ~wraps);
    const std::uint32_t step =
        (passes.first_step(next_pass) & wraps) | ((player.step_ + 1) & ~wraps);
    const std::uint32_t duration_us = atlas.frame(track, pass, step).duration_us;
    const auto shown_us = static_cast<std::uint64_t>(time_us) - player.frame_left_us_;
    if (shown_us >= duration_us) return false;
    player.frame_left_us_ = duration_us - static_cast<std::uint32_t>(shown_us);
    player.pass_ = static_cast<std::uint16_t>(pass);
    player.step_ = step;
    player.steps_reported_ = std::max(player.steps_reported_ & ~wraps, step + 1);
    return true;
  }

 private:
  [[nodiscard]] static std::uint32_t mask_of(bool condition) { return 0U - (condition ? 1U : 0U); }
};

}  // namespace asset
