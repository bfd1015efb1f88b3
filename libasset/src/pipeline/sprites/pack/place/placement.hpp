#pragma once

#include <asset/sprite/atlas.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/pack/place/merge.hpp"
#include "pipeline/sprites/pack/place/previous_layout.hpp"
#include "pipeline/sprites/pack/recipe/page_rules.hpp"

namespace asset {

struct Placement {
  struct Spot {
    std::uint32_t page = 0;
    Rect rect;
    bool turned = false;
    std::optional<std::uint32_t> cell;
  };
  std::vector<Page> pages;  ///< With their sizes and layouts.
  std::vector<Spot> spots;  ///< One per piece.
};

/// Pieces that should share a page, as those of a clip should.
using PieceSets = std::vector<std::vector<std::uint32_t>>;

/// Minimises the number of pages first, and then their area. Requires that each piece
/// fits a page.
[[nodiscard]] Placement place_tightly(std::span<const Piece> pieces, const PieceSets& together,
                                      const PageRules& rules, const PackSettings& settings,
                                      Job& job);

/// Keeps pieces where they were, if the rules and their sizes allow. The others fill gaps, then
/// make pages grow, then start new ones. With nothing to keep, this is `place_tightly`.
[[nodiscard]] Placement place_as_before(std::span<const Piece> pieces,
                                        const PreviousLayout& previous, const PieceSets& together,
                                        const PageRules& rules, const PackSettings& settings,
                                        Job& job);

/// Places the pieces in the given `order` on grid sheets, one or more per size.
[[nodiscard]] Placement place_on_grids(std::span<const Piece> pieces,
                                       std::span<const std::uint32_t> order,
                                       const PieceSets& together, const PageRules& rules,
                                       const PackSettings& settings);

}  // namespace asset
