#pragma once

#include <asset/sprite/clip.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// The order in which a clip shows the frames of one track. Playback is a sequence of passes; a
/// pass is a sequence of steps, numbered from the end of the track at which the pass starts.
class Passes {
 public:
  Passes(const Clip& clip, std::size_t track)
      : frames_(clip.tracks[track].frames),
        reverse_(clip.reverse),
        bounces_(clip.mode == ClipMode::pingpong && frames_.size() > 1),
        count_(clip.mode == ClipMode::once && clip.repeat == 0 ? 1 : clip.repeat) {}

  [[nodiscard]] bool endless() const { return count_ == 0; }
  /// Requires a clip that ends.
  [[nodiscard]] std::uint32_t last_pass() const { return count_ - 1; }
  [[nodiscard]] bool is_last(std::uint32_t pass) const { return pass + 1 == count_; }
  /// An endless clip alternates between 1 and 2 after its first pass, so the number never
  /// overflows.
  [[nodiscard]] std::uint32_t after(std::uint32_t pass) const {
    return endless() && pass == 2 ? 1 : pass + 1;
  }

  /// A ping-pong leaves out the frame on which it turned.
  [[nodiscard]] std::uint32_t first_step(std::uint32_t pass) const {
    return bounces_ && pass > 0 ? 1 : 0;
  }
  [[nodiscard]] std::uint32_t last_step() const {
    return static_cast<std::uint32_t>(frames_.size() - 1);
  }

  [[nodiscard]] std::uint32_t index(std::uint32_t pass, std::uint32_t step) const {
    const bool backward = reverse_ != (bounces_ && pass % 2 == 1);
    return backward ? last_step() - step : step;
  }
  [[nodiscard]] const ClipFrame& frame(std::uint32_t pass, std::uint32_t step) const {
    return frames_[index(pass, step)];
  }
  [[nodiscard]] std::uint32_t duration_us(std::uint32_t pass, std::uint32_t step) const {
    return static_cast<std::uint32_t>(frame(pass, step).duration_us);
  }

  /// From the start of `step` to the end of the pass.
  [[nodiscard]] std::int64_t rest_us(std::uint32_t pass, std::uint32_t step) const {
    std::int64_t total = 0;
    for (; step <= last_step(); ++step) total += duration_us(pass, step);
    return total;
  }
  [[nodiscard]] std::int64_t length_us(std::uint32_t pass) const {
    return rest_us(pass, first_step(pass));
  }

 private:
  std::span<const ClipFrame> frames_;
  bool reverse_;
  bool bounces_;
  std::uint32_t count_;
};

}  // namespace asset
