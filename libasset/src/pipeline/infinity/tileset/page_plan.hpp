#pragma once

#include <asset/core/result.hpp>
#include <asset/infinity/tile_size.hpp>
#include <cstdint>
#include <vector>

#include "pipeline/infinity/tileset/tile_layout.hpp"

namespace asset {

/// One block, so that borders are copies of the neighbours' own blocks.
inline constexpr std::int32_t tile_border_px = 4;
inline constexpr std::int32_t largest_page_px = 8192;

struct PagePlan {
  std::vector<Size> pages;                    ///< Powers of two.
  std::vector<infinity::TileRecord> records;  ///< One a tile.
  std::int32_t page_px = 0;                   ///< The side that pages were allowed.
};

/// The most tiles that are not black which the largest pages can hold.
[[nodiscard]] std::size_t most_paged_tiles(std::int32_t tile_px);
[[nodiscard]] Error too_many_pages_error(std::size_t tiles, std::int32_t tile_px);

/// Puts patches of neighbouring tiles on pages, each with room for a border. Pages grow from
/// `page_px` until 100 are enough. Black tiles get no place, except that above 64 px the first 32
/// records are made to tell the tile size by themselves.
[[nodiscard]] Result<PagePlan> plan_pages(const TileLayout& layout, std::int32_t tile_px,
                                          std::vector<bool> is_black, std::int32_t page_px);

}  // namespace asset
