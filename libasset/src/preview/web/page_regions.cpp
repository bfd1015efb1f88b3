#include "preview/web/page_regions.hpp"

#include <algorithm>
#include <tuple>

namespace asset::view {
namespace {

/// By page, and the largest first.
auto sort_key(const PageRegion& region) {
  const Rect& rect = region.rect;
  return std::tuple(region.page, -rect.size().area(), rect.y, rect.x, rect.width);
}

bool sorts_before(const PageRegion& a, const PageRegion& b) { return sort_key(a) < sort_key(b); }

void count_texels(PageRegion& region, const Image& page, std::vector<bool>& counted) {
  const Rect& rect = region.rect;
  const std::span<const Rgba> texels = page.pixels();
  for (std::int64_t y = rect.y; y < rect.y + rect.height; ++y) {
    const auto first = static_cast<std::size_t>(y * page.size().width + rect.x);
    for (std::size_t i = first; i < first + static_cast<std::size_t>(rect.width); ++i) {
      if (counted[i]) continue;
      counted[i] = true;
      ++region.texels;
      if (texels[i].a != 0) ++region.visible_texels;
    }
  }
}

}  // namespace

PageRegions::PageRegions(const LoadedAtlas& loaded) {
  for (const Frame& frame : loaded.atlas.frames()) {
    for (const FramePiece& piece : FramePieces(frame)) regions_.push_back({piece.page, piece.rect});
  }
  std::sort(regions_.begin(), regions_.end(), sorts_before);
  const auto same = [](const auto& a, const auto& b) { return sort_key(a) == sort_key(b); };
  regions_.erase(std::unique(regions_.begin(), regions_.end(), same), regions_.end());

  std::vector<bool> counted;
  const Image* page = nullptr;
  for (PageRegion& region : regions_) {
    if (page != &loaded.pages[region.page]) {
      page = &loaded.pages[region.page];
      counted.assign(page->pixels().size(), false);
    }
    count_texels(region, *page, counted);
  }
}

std::size_t PageRegions::index_of(const FramePiece& piece) const {
  const PageRegion wanted{piece.page, piece.rect};
  const auto found = std::lower_bound(regions_.begin(), regions_.end(), wanted, sorts_before);
  return static_cast<std::size_t>(found - regions_.begin());
}

}  // namespace asset::view
