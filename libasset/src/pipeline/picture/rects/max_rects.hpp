#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace asset {

/// Tells whether a gap can hold any of a set of cells.
class CellSizes {
 public:
  explicit CellSizes(std::span<const Size> cells);

  [[nodiscard]] bool any_fits(std::int32_t width, std::int32_t height) const {
    return width >= narrowest_up_to_height_[std::min<std::size_t>(
                        height, narrowest_up_to_height_.size() - 1)];
  }

 private:
  std::vector<std::int32_t> narrowest_up_to_height_;
};

/// The free space of a bin as its maximal rectangles.
class MaxRects {
 public:
  /// Gaps that none of `sizes` fits are forgotten. Cells start on multiples of `alignment`.
  /// A gap where a cell leaves less than `sliver_px` beside it counts as lying further down.
  MaxRects(Size bin, std::int32_t alignment, const CellSizes& sizes, std::int32_t sliver_px);

  /// The topmost, then leftmost gap for `cell`. Within the gap it goes to the end whose neighbour
  /// reaches further down, which leaves the rest of the gap open to more.
  [[nodiscard]] std::optional<Point> find(Size cell) const;
  /// The width of the topmost gap that holds `cell`, or 0.
  [[nodiscard]] std::int32_t gap_width_for(Size cell) const;
  /// Requires a cell of one of the sizes.
  [[nodiscard]] bool is_free(const Rect& cell) const;
  void occupy(const Rect& cell);

 private:
  struct Gap {
    std::int32_t left, top, right, bottom;
    [[nodiscard]] bool holds(const Gap& other) const {
      return other.left >= left && other.top >= top && other.right <= right &&
             other.bottom <= bottom;
    }
  };

  void split(const Gap& gap, const Gap& taken);
  void keep_maximal_splits();

  Size bin_;
  std::int32_t alignment_;
  const CellSizes* sizes_;
  std::int32_t sliver_px_;
  std::vector<Gap> gaps_;
  std::vector<std::int32_t> depth_of_column_;
  // Scratch for `occupy`.
  std::vector<Gap> splits_;
  std::vector<Gap> touching_;
};

}  // namespace asset
