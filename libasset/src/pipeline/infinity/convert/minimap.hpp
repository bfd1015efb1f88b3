#pragma once

#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

// The pixels a cell in the minimaps that mods ship, as a MOS V1 and as a V2.
inline constexpr std::int32_t palette_minimap_cell_px = 6;
inline constexpr std::int32_t paged_minimap_cell_px = 10;

/// The opaque picture of an area with its doors open and its liquids painted in, `cell_px` pixels a
/// cell. Fails without a layout.
[[nodiscard]] Result<Image> draw_minimap(const TilesetSource& area, std::int32_t cell_px,
                                         const SourceOptions& options, Job& job);

}  // namespace asset
