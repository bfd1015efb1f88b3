#pragma once

#include <asset/anim/clip_player.hpp>

#include "preview/pictures/painter.hpp"

namespace asset::view {

struct ShownFrame {
  ClipPlayer player;
  std::int64_t duration_us = 0;
};

/// Draws frames of clips into cells of one size, with the anchor on one spot.
class ClipCells {
 public:
  /// A cell can hold each of `frames`. With `guides`, anchors, boxes and points are marked.
  ClipCells(const Atlas& atlas, std::span<const ShownFrame> frames, Painter& painter, bool guides);

  /// Renders `frames` as a strip, or as an animation. `plays` 0 loops forever.
  [[nodiscard]] Result<Rendering> render(std::span<const ShownFrame> frames, std::uint32_t plays,
                                         std::string_view subject, const Output& output, Job& job);

 private:
  void draw(const ClipPlayer& player, std::size_t column);
  void draw_guides(const Pose& pose);

  const Atlas& atlas_;
  Painter& painter_;
  bool guides_;
  // In picture pixels. Doubles, since they may still exceed the limits.
  double width_ = 0;
  double height_ = 0;
  Vec2 anchor_;
};

}  // namespace asset::view
