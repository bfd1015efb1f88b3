#pragma once

#include <asset/image/image.hpp>
#include <filesystem>

#include "pipeline/base/job/job.hpp"

namespace asset {

/// A picture of a whole area.
struct Painting {
  std::filesystem::path path;
  Image pixels;
  std::int32_t tile_px = 0;

  /// The picture may end inside its last column and row of cells.
  [[nodiscard]] Size cells() const {
    return {(pixels.width() + tile_px - 1) / tile_px, (pixels.height() + tile_px - 1) / tile_px};
  }
  /// The part of the picture that a cell covers.
  [[nodiscard]] Rect cell_rect(std::size_t cell) const;
  /// Returns `backdrop`, which is one tile, with this cell of the picture drawn over it.
  [[nodiscard]] Image drawn_over(Image backdrop, std::size_t cell) const;
};

/// The sizes that the further pictures of an area may have.
struct AreaExtent {
  Size cells;
  std::int32_t tile_px = 0;
  Size picture;  ///< Of the day painting, or of all cells.

  /// Whether `size` is the area at `cell_px` pixels per cell.
  [[nodiscard]] bool matches(Size size, std::int32_t cell_px) const;
};

[[nodiscard]] Result<Painting> read_day_painting(const std::filesystem::path& path,
                                                 std::int32_t tile_px, Job& job);
/// Fails unless it has the area's size.
[[nodiscard]] Result<Painting> read_painting(const std::filesystem::path& path,
                                             const AreaExtent& extent, Job& job);

/// Reads a mask, and returns it opaque where the water is and transparent elsewhere. Water is what
/// is painted on a transparent picture, or what is bright on an opaque one.
[[nodiscard]] Result<Painting> read_water_mask(const std::filesystem::path& path,
                                               const AreaExtent& extent, Job& job);

}  // namespace asset
