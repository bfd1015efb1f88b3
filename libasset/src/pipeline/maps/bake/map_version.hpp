#pragma once

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// Returns the lowest version of the map format whose readers understand this map.
[[nodiscard]] int lowest_map_version(const SourceMap& map);

}  // namespace asset
