#pragma once

#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

// Pixels per cell in the minimaps that mods ship, as a MOS V1 and as a V2.
inline constexpr std::int32_t palette_minimap_cell_px = 6;
inline constexpr std::int32_t paged_minimap_cell_px = 10;

/// Draws an area with its doors open and its liquids painted in, at `cell_px` pixels per cell.
/// Fails without a layout.
[[nodiscard]] Result<Image> draw_minimap(const Tiles& tiles, const TileLayout& given,
                                         const std::optional<WedFile>& wed, std::int32_t cell_px,
                                         const SourceOptions& options, Job& job);

}  // namespace asset
