#pragma once

#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/sheet_layout.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

namespace asset {

/// How to cut a sheet. Along each axis the frame size or the count may be 0, and then follows from
/// the other and the image.
struct SheetGrid {
  SheetLayout layout;
  std::uint32_t frames = 0;  ///< How many cells to take; 0 takes all.
  Place stated_at;           ///< Empty when a flag stated it.
};

/// `WxH[,spacing[,border]]`. Fails with `codes::usage`.
[[nodiscard]] Result<SheetGrid> parse_grid(std::string_view text);

/// The cells of `sheet`, row by row. Warns when a computed count leaves art outside them.
/// Diagnostics call the image `file`.
[[nodiscard]] Result<std::vector<Rect>> sheet_cells(const Image& sheet, const SheetGrid& grid,
                                                    const std::string& file, LogSink& log);

}  // namespace asset
