#pragma once

#include <asset/infinity/area.hpp>

#include "preview/overlays/area_marks.hpp"
#include "preview/pictures/rendering.hpp"

namespace asset::view {

/// A still picture at `time_us`, or one loop of the animated tiles.
[[nodiscard]] Result<Rendering> render_area(infinity::Area area, const AreaMarks& marks,
                                            std::int64_t time_us, const Output& output, Job& job);

}  // namespace asset::view
