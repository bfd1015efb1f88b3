#pragma once

#include <span>

#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Where a block's two ends are tried, on a stretch of line that runs from 0 to 1.
struct Ruler {
  float from;
  float to;
  bool three_colors = false;
};

/// What the search tries for each block, in this order.
struct Bc1Plan {
  /// On the stretch that the texels cover.
  std::span<const Ruler> starts;
  /// The same, only for blocks of at most three colours, which need not include both ends.
  std::span<const Ruler> few_color_starts;
  /// After those, only for blocks of two colours.
  std::span<const Ruler> two_color_starts;
  /// On the stretch between the best ends so far, and with as many colours as those.
  std::span<const Ruler> shifts;
};

[[nodiscard]] Bc1Plan bc1_plan(Effort effort);

}  // namespace asset
