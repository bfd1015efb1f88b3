#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "anim/facing.hpp"
#include "pipeline/infinity/mos_bam/plain_bam.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// A frame on its untrimmed canvas, with straight alpha.
using FramePixels = std::function<Image(const Frame& frame)>;

/// Returns the direction that is `steps` sixteenths of a turn clockwise from south, which is how
/// the games count.
[[nodiscard]] constexpr Direction from_south(int steps) {
  return static_cast<Direction>((static_cast<int>(Direction::s) + steps) % direction_count);
}

/// Returns a track's frames in the order of one pass, there and back for a ping-pong.
[[nodiscard]] std::vector<ClipFrame> as_played(const Clip& clip, std::size_t track);

/// Returns how many entries each frame needs to last its time at this rate: at least one.
[[nodiscard]] std::vector<std::int64_t> repeats_at(std::span<const ClipFrame> frames,
                                                   double frames_per_second);

/// Makes a BAM's frames and cycles from an atlas. A frame is stored once for each centre that it
/// has, and once more for its mirror image.
class CycleBuilder {
 public:
  /// Borrows the atlas. Without a rate, each frame of a clip is one entry.
  CycleBuilder(const Manifest& atlas, std::optional<double> frames_per_second)
      : atlas_(atlas), rate_(frames_per_second) {}

  /// Frames are numbered in the order of their first use. `clip` may be null.
  std::uint32_t number_of(std::size_t frame, const Clip* clip, bool mirrored = false);
  [[nodiscard]] Result<BamCycle> cycle_of(const Clip& clip, TrackChoice choice);

  /// With `trimmed`, frames lose their transparent margins.
  [[nodiscard]] Result<std::vector<PlainFrame>> frames(const FramePixels& pixels_of,
                                                       bool trimmed) const;

 private:
  [[nodiscard]] Error too_long(const Clip& clip, std::string_view what, std::int64_t most) const;

  const Manifest& atlas_;
  std::optional<double> rate_;
  // By the atlas's frame, its centre, and whether it is mirrored.
  std::map<std::tuple<std::size_t, std::int32_t, std::int32_t, bool>, std::uint32_t> numbers_;
  std::int64_t entries_ = 0;
};

}  // namespace asset
