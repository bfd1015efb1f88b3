#pragma once

#include <asset/core/result.hpp>

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// Refuses a place, size or factor that a baked map cannot hold. Those that a source states are in
/// range, but groups, scales and tile sizes add and multiply them.
[[nodiscard]] Result<void> check_map_numbers(const SourceMap& map);

}  // namespace asset
