#pragma once

#include <span>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Trial positions of a block's two endpoints, on a line segment from 0 to 1.
struct Ruler {
  float from;
  float to;
  bool three_colors = false;
};

/// What the search tries for each block, in this order.
struct Bc1Plan {
  /// On the segment that the texels cover.
  std::span<const Ruler> starts;
  /// The same, only for blocks of at most three colours, which need not include both endpoints.
  std::span<const Ruler> few_color_starts;
  /// After those, only for blocks of two colours.
  std::span<const Ruler> two_color_starts;
  /// On the segment between the best endpoints so far, and with as many colours as those.
  std::span<const Ruler> shifts;
};

[[nodiscard]] Bc1Plan bc1_plan(Effort effort);

}  // namespace asset
