#pragma once

#include "core/json.hpp"
#include "pipeline/maps/import/source_world.hpp"

namespace asset {

/// Reads Tiled's `.world`. `document` is parsed from `bytes`. The result is valid only if no error
/// has been reported.
[[nodiscard]] Result<SourceWorld> import_tiled_world(const JsonDocument& document,
                                                     std::span<const std::byte> bytes, Job& job);

}  // namespace asset
