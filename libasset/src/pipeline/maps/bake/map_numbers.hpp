#pragma once

#include <asset/core/result.hpp>

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// Fails if a position, size or factor is too large for a baked map. Each value in the source is in
/// range, but groups, scales and tile sizes add and multiply them.
[[nodiscard]] Result<void> check_map_numbers(const SourceMap& map);

}  // namespace asset
