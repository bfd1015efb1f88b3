#pragma once

#include <asset/anim/clip_player.hpp>
#include <cstdint>
#include <vector>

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

  // In the picture's pixels. Doubles, since they are yet to be held against the limits.
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] Vec2 anchor() const { return anchor_; }

  [[nodiscard]] Painter& painter() { return painter_; }

  /// Draws into the cell that is `column` cells from the left.
  void draw(const ClipPlayer& player, std::size_t column);

 private:
  void draw_guides(const Pose& pose);

  const Atlas& atlas_;
  Painter& painter_;
  bool guides_;
  double width_ = 0;
  double height_ = 0;
  Vec2 anchor_;
};

}  // namespace asset::view
