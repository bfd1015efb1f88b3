#pragma once

#include "pipeline/base/read/flare_text.hpp"
#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// Adds the tiles of the definition file whose path is in `named`. Faults in single lines go to the
/// job's log.
[[nodiscard]] Result<void> add_flare_tileset(const FlareEntry& named, const FlareMods& mods,
                                             SourceMap& map, Job& job);

}  // namespace asset
