#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/picture/rects/max_rects.hpp"
#include "pipeline/sprites/pack/recipe/page_rules.hpp"

namespace asset {

/// A piece as the packer sees it.
struct PackItem {
  std::uint32_t piece = 0;
  Size size;  ///< In texels, already rotated if `turned`.
  bool turned = false;
  bool may_turn = false;  ///< Whether it may be rotated to fit a gap nearer the top.
};

/// Tallest first makes even rows.
[[nodiscard]] inline bool goes_first(const PackItem& a, const PackItem& b) {
  return std::pair(a.size.height, a.size.width) > std::pair(b.size.height, b.size.width);
}

/// Sorted indices of items that should share a page.
using ItemGroup = std::vector<std::uint32_t>;

struct FilledPage {
  struct Spot {
    std::uint32_t item;
    Rect texels;
    bool turned;
  };
  std::vector<Spot> spots;
  Size size;
  std::int64_t cell_area = 0;
};

/// The parameters of one attempt to fill a page.
struct PageTrial {
  Size bin;
  std::int32_t sliver_px = 0;  ///< See `MaxRects`.
  /// Lets items of nearly the same height go first where they fill the end of a gap better.
  bool closes_gaps = false;
};

/// A partly filled page. The first items of `order` have been placed.
struct PartialPage {
  PageTrial trial;
  ItemGroup order;
  MaxRects space;
  std::vector<FilledPage::Spot> spots{};
};

class WaitingGroups;

/// Lays out one page. Items are placed in the order of their list.
class PageFiller {
 public:
  PageFiller(std::span<const PackItem> items, const PageRules& rules);

  [[nodiscard]] Size cell_of(std::uint32_t item) const { return rules_.cell_of(items_[item].size); }
  [[nodiscard]] bool may_turn(std::uint32_t item) const { return items_[item].may_turn; }
  [[nodiscard]] std::int64_t cell_area(std::span<const std::uint32_t> items) const;

  /// Returns a page with all of `items`, which must be sorted, if they fit.
  [[nodiscard]] std::optional<FilledPage> fit_all(std::span<const std::uint32_t> items,
                                                  PageTrial trial) const;
  /// The steps of `fit_all`. `fill_to` places the first `count` items, and fails if one does not
  /// fit.
  [[nodiscard]] PartialPage begin(std::span<const std::uint32_t> items, PageTrial trial) const;
  [[nodiscard]] bool fill_to(std::size_t count, PartialPage& page) const;
  [[nodiscard]] FilledPage finish(std::vector<FilledPage::Spot> spots) const;

  /// Returns a page with as many whole groups as fit, preferring earlier ones.
  [[nodiscard]] FilledPage fit_most(const WaitingGroups& groups, PageTrial trial) const;

 private:
  [[nodiscard]] std::optional<FilledPage::Spot> place(std::uint32_t item, MaxRects& space) const;
  bool place_group(const ItemGroup& group, MaxRects& space,
                   std::vector<FilledPage::Spot>& spots) const;
  void top_up(const WaitingGroups& groups, std::size_t from, std::int64_t free_area,
              MaxRects& space, std::vector<FilledPage::Spot>& spots) const;
  void close_gap(std::span<std::uint32_t> waiting, const MaxRects& space) const;

  std::span<const PackItem> items_;
  const PageRules& rules_;
  CellSizes sizes_;
};

/// Whether sprites of these sizes fit on the largest page without rotation.
[[nodiscard]] bool fit_one_page(std::span<const Size> sprites, const PageRules& rules);

}  // namespace asset
