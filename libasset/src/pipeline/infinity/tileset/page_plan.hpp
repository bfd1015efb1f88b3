#pragma once

#include <asset/core/result.hpp>
#include <asset/infinity/tile_size.hpp>
#include <cstdint>
#include <vector>

#include "pipeline/infinity/tileset/tile_layout.hpp"

namespace asset {

/// One BC block wide, so that borders are copies of the neighbours' blocks.
inline constexpr std::int32_t tile_border_px = 4;
inline constexpr std::int32_t largest_page_px = 8192;

struct PagePlan {
  std::vector<Size> pages;                    ///< Powers of two.
  std::vector<infinity::TileRecord> records;  ///< One per tile.
  std::int32_t page_px = 0;                   ///< The maximum page side that was used.
};

/// Returns how many non-black tiles fit on the largest pages.
[[nodiscard]] std::size_t max_paged_tiles(std::int32_t tile_px);
[[nodiscard]] Error too_many_pages_error(std::size_t tiles, std::int32_t tile_px);

/// Puts patches of neighbouring tiles on pages, each with room for a border. Pages grow from
/// `page_px` until 100 are enough. Black tiles get no place, except above 64 px, where the first 32
/// records must reveal the tile size.
[[nodiscard]] Result<PagePlan> plan_pages(const TileLayout& layout, std::int32_t tile_px,
                                          std::vector<bool> is_black, std::int32_t page_px);

}  // namespace asset
