#pragma once

#include <asset/anim/clip_player.hpp>
#include <cstdint>
#include <vector>

#include "assetview/painter.hpp"

namespace asset::view {

/// The player as it enters each of its next `count` frames, the current one first.
[[nodiscard]] std::vector<ClipPlayer> next_frames(const Atlas& atlas, ClipPlayer player,
                                                  std::int64_t count);

/// Draws the frames of one clip into cells of one size, with the anchor on one spot.
class ClipCells {
 public:
  /// `start` has not advanced. With `guides`, anchors, boxes and points are marked.
  ClipCells(const Atlas& atlas, const ClipPlayer& start, Painter& painter, bool guides);

  // In the picture's pixels. Doubles, since they are yet to be held against the limits.
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] Vec2 anchor() const { return anchor_; }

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
