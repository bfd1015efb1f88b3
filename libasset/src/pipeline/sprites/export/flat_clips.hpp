#pragma once

// Clips as other engines store them: a list of frames that plays forward.

#include <optional>
#include <string>
#include <vector>

#include "pipeline/sprites/export/export_source.hpp"

namespace asset {

struct FlatClip {
  struct Step {
    const Frame* frame;
    std::int64_t duration_us;
    Vec2 anchor;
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

/// The smallest canvas on which frames can lie with their anchors at one point, to the whole pixel.
class SharedCanvas {
 public:
  void add(const FlatClip& clip);

  [[nodiscard]] Point anchor() const { return before_.value_or(Point{}); }
  /// The margins around the texels of an added step.
  [[nodiscard]] Insets margins(const FlatClip::Step& step) const;

 private:
  std::optional<Point> before_;  // From the top left to the anchor.
  std::optional<Point> after_;   // From there to the bottom right.
};

/// The frame ids with `walk_2` before `walk_10`, for games that play the frames of a file in order.
[[nodiscard]] std::vector<std::size_t> frames_in_natural_order(const Manifest& atlas);

/// The margins around a frame's texels on its own canvas.
[[nodiscard]] Insets margins_of(const Frame& frame);

}  // namespace asset
