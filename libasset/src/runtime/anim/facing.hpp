#pragma once

#include <asset/sprite/clip.hpp>
#include <cstddef>

#include "sprite/sides.hpp"

namespace asset {

struct TrackChoice {
  std::size_t track = 0;
  bool mirrored = false;
};

/// Returns the track that shows `facing` best. `faced_west` breaks ties.
[[nodiscard]] TrackChoice track_for(const Clip& clip, Direction facing, bool faced_west) noexcept;

}  // namespace asset
