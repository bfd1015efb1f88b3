#pragma once

#include <asset/image/image.hpp>
#include <span>

#include "pipeline/infinity/mos_bam/container.hpp"

namespace asset {

/// Cuts pictures into blocks and packs them on pages. Blocks start on multiples of 4, and have a
/// border of 4 texels except at the page's edge, so that filtering never reaches another block.
class PagePacking {
 public:
  /// Borrows the pictures. Requires a page side that is a power of two, at least 64.
  PagePacking(std::span<const Image* const> pictures, std::int32_t page_px);

  /// Page numbers start at 0. Equal pictures share their blocks.
  [[nodiscard]] const std::vector<PageBlock>& blocks() const { return blocks_; }

  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  [[nodiscard]] Run blocks_of(std::size_t picture) const { return runs_[picture]; }

  [[nodiscard]] std::size_t page_count() const { return extents_.size(); }
  /// Returns a page whose sides are powers of two.
  [[nodiscard]] Image compose_page(std::size_t page) const;

 private:
  void cut(const Image& picture);
  void place_on_shelves();

  std::int32_t page_px_;
  std::vector<PageBlock> blocks_;
  std::vector<const Image*> picture_of_block_;
  std::vector<Run> runs_;
  std::vector<Size> extents_;  // The extent of the blocks on each page.
};

}  // namespace asset
