#pragma once

#include <filesystem>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/tileset/tile_layout.hpp"

namespace asset {

/// Fails if replacing `tis` with tiles of this layout would break a WED that stays in its folder:
/// one that names a tile which would be gone, or arranges the tiles otherwise. A forced job passes.
[[nodiscard]] Result<void> check_weds_beside(const std::filesystem::path& tis,
                                             const TileLayout& layout, const OutputSet& outputs,
                                             const Job& job);

}  // namespace asset
