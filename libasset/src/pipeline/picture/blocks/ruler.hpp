#pragma once

namespace asset {

/// Trial positions of two endpoints, on a line segment from 0 to 1.
struct Ruler {
  float from;
  float to;
  bool three_colors = false;  ///< For BC1 only.
};

}  // namespace asset
