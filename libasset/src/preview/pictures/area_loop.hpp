#pragma once

#include <asset/infinity/area.hpp>
#include <cstdint>
#include <vector>

namespace asset::view {

/// The times at which a part of an area changes, from 0 to the end of its loop, both included. The
/// loop ends when all its cycles do at once; if that is too late, when its longest cycle does.
[[nodiscard]] std::vector<std::int64_t> loop_times_us(const infinity::Area& area, const Rect& crop,
                                                      bool doors_closed);

}  // namespace asset::view
