#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/game/sprites.hpp>

#include "preview/pictures/rendering.hpp"

namespace asset::view {

[[nodiscard]] inline RectF float_rect(const Rect& rect) {
  return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.width),
          static_cast<float>(rect.height)};
}

/// All clips of an atlas side by side, with their names. A clip that ends starts again.
class ClipGrid {
 public:
  struct Cell {
    ClipId clip;
    RectF box;                           ///< Holds every frame at every facing, and the name.
    Vec2 anchor;                         ///< From the corner of the box.
    std::int64_t period_us = INT64_MAX;  ///< Of a clip that ends.
  };

  ClipGrid(Sprites art, Sprites labels);

  [[nodiscard]] const Sprites& art() const { return art_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] RectF box() const { return box_; }
  [[nodiscard]] const std::string& name_of(const Cell& cell) const {
    return art_.atlas().clip(cell.clip).name;
  }
  /// With a `guide_width` above 0, it also marks the anchor, the boxes and the points.
  void draw(DrawContext& context, const Cell& cell, std::int64_t time_us, Direction facing,
            float guide_width) const;

 private:
  Sprites art_;
  Sprites labels_;
  std::vector<Cell> cells_;
  RectF box_;
};

/// An animation of the grid, as long as the longest clip. One clip alone has no name.
[[nodiscard]] Result<Rendering> render_all_clips(LoadedAtlas loaded, const Output& output,
                                                 Job& job);

}  // namespace asset::view
