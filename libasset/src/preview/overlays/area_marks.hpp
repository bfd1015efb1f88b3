#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/image/image.hpp>
#include <asset/infinity/wed.hpp>

namespace asset::view {

struct AreaMarks {
  bool walls = false;
  bool grid = false;
  bool doors_closed = false;
  /// Search, light or height maps, which are drawn half transparent in this order.
  std::vector<Image> bitmaps{};
};

/// Draws the marks over an area, in map pixels. `pixel` is one picture pixel in map pixels.
void draw_marks(const infinity::Wed& wed, const AreaMarks& marks, const Rect& visible, float pixel,
                DrawContext& context);

}  // namespace asset::view
