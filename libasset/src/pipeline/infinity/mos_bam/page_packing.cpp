#include "pipeline/infinity/mos_bam/page_packing.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "image/image_ops.hpp"

namespace asset {
namespace {

constexpr std::int32_t block_border_px = 4;

Size in_whole_blocks(Size size) { return {(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4}; }

std::int32_t page_side_for(std::int32_t reach) {
  return static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(std::max(reach, 64))));
}

}  // namespace

PagePacking::PagePacking(std::span<const Image* const> pictures, std::int32_t page_px)
    : page_px_(page_px) {
  std::map<std::uint32_t, std::size_t> first_with_checksum;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const std::size_t twin =
        first_with_checksum.try_emplace(pixel_crc32(*pictures[i]), i).first->second;
    if (twin != i && *pictures[twin] == *pictures[i]) {
      runs_.push_back(runs_[twin]);
    } else {
      cut(*pictures[i]);
    }
  }
  place_on_shelves();
}

void PagePacking::cut(const Image& picture) {
  Run& run = runs_.emplace_back(Run{static_cast<std::uint32_t>(blocks_.size())});
  for (std::int32_t y = 0; y < picture.height(); y += page_px_) {
    for (std::int32_t x = 0; x < picture.width(); x += page_px_, ++run.count) {
      const Rect part = intersection({x, y, page_px_, page_px_}, picture.bounds());
      blocks_.push_back({0, rect_at({}, part.size()), part.origin()});
      picture_of_block_.push_back(&picture);
    }
  }
}

// Tallest first, so that every shelf is tall enough for whatever follows.
void PagePacking::place_on_shelves() {
  constexpr std::int32_t gap = 2 * block_border_px;
  std::vector<std::size_t> order(blocks_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return blocks_[a].source.height > blocks_[b].source.height;
  });
  struct Shelf {
    std::uint32_t page;
    Point next;
  };
  std::vector<Shelf> shelves;
  for (const std::size_t index : order) {
    PageBlock& block = blocks_[index];
    const Size cell = in_whole_blocks(block.source.size());
    auto shelf = std::find_if(shelves.begin(), shelves.end(), [&](const Shelf& each) {
      return each.next.x + cell.width <= page_px_;
    });
    if (shelf == shelves.end()) {
      const auto roomy = std::find_if(extents_.begin(), extents_.end(), [&](Size reach) {
        return reach.height + gap + cell.height <= page_px_;
      });
      shelf = shelves.insert(shelf, {static_cast<std::uint32_t>(roomy - extents_.begin()),
                                     {0, roomy == extents_.end() ? 0 : roomy->height + gap}});
      if (roomy == extents_.end()) extents_.emplace_back();
    }
    block.page = shelf->page;
    block.source = rect_at(shelf->next, block.source.size());
    Size& reach = extents_[block.page];
    reach = {std::max(reach.width, shelf->next.x + cell.width),
             std::max(reach.height, shelf->next.y + cell.height)};
    shelf->next.x += cell.width + gap;
  }
}

Image PagePacking::compose_page(std::size_t page) const {
  Image texels({page_side_for(extents_[page].width), page_side_for(extents_[page].height)});
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const auto& [number, source, target] = blocks_[i];
    if (number != page) continue;
    const Size cell = in_whole_blocks(source.size());
    const Rect bordered =
        intersection({source.x - block_border_px, source.y - block_border_px,
                      cell.width + 2 * block_border_px, cell.height + 2 * block_border_px},
                     texels.bounds());
    const Point from{target.x + bordered.x - source.x, target.y + bordered.y - source.y};
    const Image part = crop_clamped(*picture_of_block_[i], rect_at(from, bordered.size()));
    copy_pixels(part, part.bounds(), texels, bordered.origin());
  }
  return texels;
}

}  // namespace asset
