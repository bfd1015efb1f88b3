#pragma once

// A door is a patch of cells in which the picture with closed doors differs from the area.

#include "pipeline/infinity/area/area_draft.hpp"

namespace asset {

/// Names the door at a place. Several places may have one name.
struct DoorPlace {
  std::string name;
  Rect place;  ///< In pixels of the closed picture. An empty one is a point.
};

/// How a cell of the closed picture compares with the area.
struct CellChange {
  bool differs = false;  ///< In any pixel.
  bool counts = false;   ///< By more than the picture's noise.
  /// One bit for each of its 8 x 8 blocks, row by row, that has clearly changed.
  std::uint64_t blocks = 0;

  CellChange& operator|=(const CellChange& other) {
    return *this = {differs || other.differs, counts || other.counts, blocks | other.blocks};
  }
};

[[nodiscard]] std::vector<CellChange> compare_cells(const AreaDraft& area, const Painting& closed,
                                                    Job& job);

/// Without `places`, each patch of changed cells is a door, with a name such as `DOOR01`. Otherwise
/// a point takes the patch that it lies in, and a rectangle the changed cells that it touches.
/// Errors name no file.
[[nodiscard]] Result<std::vector<infinity::WedDoor>> find_doors(const AreaDraft& area,
                                                                std::span<const CellChange> changes,
                                                                std::span<const DoorPlace> places,
                                                                LogSink& log);

/// Adds a door whose closed tiles come from `closed_tile`. A cell has only one secondary tile, so
/// the door's cells stop showing a liquid, with a warning.
[[nodiscard]] Result<void> add_door(AreaDraft& area, const infinity::WedDoor& door,
                                    const std::function<Image(std::size_t cell)>& closed_tile,
                                    LogSink& log);

/// Returns the rectangle around these cells, at `cell_px` pixels per cell.
[[nodiscard]] Rect bounds_of_cells(std::span<const std::uint16_t> cells, std::int32_t columns,
                                   std::int32_t cell_px);

}  // namespace asset
