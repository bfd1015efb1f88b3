#pragma once

// Clips as other engines store them: a list of frames that plays forward.

#include <optional>
#include <string>
#include <vector>

#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

[[nodiscard]] inline Vec2 center_of(const Frame& frame) {
  return {static_cast<float>(frame.size.width) / 2, static_cast<float>(frame.size.height) / 2};
}

struct FlatClip {
  struct Step {
    const Frame* frame;
    std::int64_t duration_us;
    Vec2 anchor;  ///< The runtime's default if none is stated.
    bool anchor_is_stated;

    /// For engines that centre a picture by default.
    [[nodiscard]] Vec2 anchor_or_center() const {
      return anchor_is_stated ? anchor : center_of(*frame);
    }
  };
  std::string name;  ///< With its direction, as in `walk_ne`.
  std::vector<Step> steps{};
  std::uint32_t plays = 0;        ///< 0 loops forever.
  std::vector<Marker> markers{};  ///< At positions in `steps`.
};

enum class Repeats : std::uint8_t { counted, written_out };

/// One for each direction of each clip, with a reverse and a ping-pong written out. Reports clips
/// whose names collide, and those that grow beyond the limit of frames.
[[nodiscard]] std::vector<FlatClip> flat_clips(const ExportSource& source, Repeats repeats,
                                               LogSink& log);

/// The frame's anchor, or else the clip's. Empty if neither states one.
[[nodiscard]] inline std::optional<Vec2> stated_anchor(const Frame& frame, const Clip& clip) {
  return frame.anchor ? frame.anchor : clip.anchor;
}

/// By frame id, for formats with one anchor per frame: its own, or else that of the first clip that
/// shows it. Where none is stated, an export must leave the engine's own origin.
[[nodiscard]] std::vector<std::optional<Vec2>> stated_anchors_by_frame(const Manifest& atlas);
/// The same, with the runtime's default where none is stated.
[[nodiscard]] std::vector<Vec2> anchors_by_frame(const Manifest& atlas);

/// The frame ids with `walk_2` before `walk_10`, for games that play the frames of a file in order.
[[nodiscard]] std::vector<std::size_t> frames_in_natural_order(const Manifest& atlas);

/// The margins around a frame's texels on its own canvas.
[[nodiscard]] Insets margins_of(const Frame& frame);

}  // namespace asset
