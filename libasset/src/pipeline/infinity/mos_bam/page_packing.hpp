#pragma once

#include <asset/image/image.hpp>
#include <span>

#include "pipeline/infinity/mos_bam/envelope.hpp"

namespace asset {

/// Pictures cut into blocks that fit a page. Blocks start on multiples of 4, and have a border of 4
/// texels wherever the page goes on, so that filtering never reaches another block.
class PagePacking {
 public:
  /// The pictures must outlive this. Requires a side that is a power of two, from 64.
  PagePacking(std::span<const Image* const> pictures, std::int32_t page_px);

  /// Their pages count from 0. Equal pictures have the same blocks.
  [[nodiscard]] const std::vector<PageBlock>& blocks() const { return blocks_; }

  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  [[nodiscard]] Run blocks_of(std::size_t picture) const { return runs_[picture]; }

  [[nodiscard]] std::size_t page_count() const { return reach_.size(); }
  /// Its sides are powers of two.
  [[nodiscard]] Image compose_page(std::size_t page) const;

 private:
  void cut(const Image& picture);
  void place_on_shelves();

  std::int32_t page_px_;
  std::vector<PageBlock> blocks_;
  std::vector<const Image*> picture_of_block_;
  std::vector<Run> runs_;
  std::vector<Size> reach_;  // Of the blocks of each page.
};

}  // namespace asset
