#pragma once

#include <cstddef>
#include <iterator>
#include <optional>

#include "iso/chunk_map.hpp"
#include "iso/grid.hpp"

namespace asset {

/// Maps the cells of a source map's grid to indices in its arrays. It is dense, row by row, unless
/// most of a large grid is empty; then only the square blocks that have data are stored. Blocks
/// count from the grid's origin, so the grid may move.
class CellLayout {
 public:
  CellLayout() = default;
  /// `blocks` has the `block_of` each cell with data.
  CellLayout(const Rect& grid, ChunkMap<std::size_t> blocks) {
    if (is_dense_enough(grid, std::ssize(blocks) * block_cells)) return;
    std::size_t count = 0;
    for (const Point block : blocks.chunks()) blocks.get_or_add(block) = block_cells * count++;
    block_starts_ = std::move(blocks);
  }

  [[nodiscard]] static bool is_dense_enough(const Rect& grid, std::int64_t used_cells) {
    constexpr std::int64_t always_dense_cells = 1 << 16;
    return grid.size().area() <= std::max(always_dense_cells, 8 * used_cells);
  }
  [[nodiscard]] static Point block_of(const Rect& grid, Point cell) {
    return chunk_of({cell.x - grid.x, cell.y - grid.y}, block_side);
  }

  [[nodiscard]] bool is_sparse() const { return block_starts_.has_value(); }
  /// Its area is the length of each array.
  [[nodiscard]] Size stored_size(const Rect& grid) const {
    if (!block_starts_) return grid.size();
    return {static_cast<std::int32_t>(block_starts_->size()), block_side * block_side};
  }

  /// Returns nothing for a cell that is not stored.
  [[nodiscard]] std::optional<std::size_t> index_of(const Rect& grid, Point cell) const {
    if (!holds(grid, cell)) return std::nullopt;
    if (!block_starts_) return index_in(grid, cell);
    const std::size_t* start = block_starts_->find(block_of(grid, cell));
    if (start == nullptr) return std::nullopt;
    return *start + index_in_chunk({cell.x - grid.x, cell.y - grid.y}, block_side);
  }

  /// Calls `visit(cell, index)` for each stored cell.
  template <class Visit>
  void for_each(const Rect& grid, Visit visit) const {
    std::size_t index = 0;
    if (!block_starts_) return for_each_cell(grid, [&](Point cell) { visit(cell, index++); });
    for (const Point block : block_starts_->chunks()) {
      for_each_cell(cells_of_chunk(block, block_side), [&](Point from_origin) {
        const Point cell{grid.x + from_origin.x, grid.y + from_origin.y};
        if (holds(grid, cell)) visit(cell, index);
        ++index;
      });
    }
  }

 private:
  static constexpr std::int32_t block_side = 16;
  static constexpr std::int64_t block_cells = std::int64_t{block_side} * block_side;

  std::optional<ChunkMap<std::size_t>> block_starts_;
};

}  // namespace asset
