#include <algorithm>
#include <map>
#include <numeric>

#include "core/text.hpp"
#include "pipeline/picture/rects/max_rects.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"

namespace asset {
namespace {

std::vector<Size> cells_either_way(std::span<const Piece> pieces, const PageRules& rules) {
  std::vector<Size> cells;
  for (const Piece& piece : pieces) {
    const Size cell = rules.cell_of(piece.pixels.size());
    cells.insert(cells.end(), {cell, {cell.height, cell.width}});
  }
  return cells;
}

/// Puts pieces back where they were, and the others into the room that is left.
class LayoutKeeper {
 public:
  LayoutKeeper(std::span<const Piece> pieces, const PreviousLayout& previous,
               const PageRules& rules, bool may_turn)
      : pieces_(pieces),
        rules_(rules),
        may_turn_(may_turn),
        sizes_(cells_either_way(pieces, rules)),
        spots_(pieces.size()) {
    for (const Size size : previous.pages) pages_.push_back({rules.page_like(size)});
    std::map<std::uint32_t, MaxRects> spaces;
    for (const PreviousLayout::Claim& claim : previous.claims) {
      if (!spaces.contains(claim.page))
        spaces.emplace(claim.page, space_on(claim.page, rules.largest_page()));
      try_keep(claim, spaces.at(claim.page));
    }
  }

  [[nodiscard]] std::vector<std::uint32_t> unplaced() const {
    std::vector<std::uint32_t> pieces(spots_.size());
    std::iota(pieces.begin(), pieces.end(), 0U);
    std::erase_if(pieces, [&](std::uint32_t piece) { return spots_[piece].has_value(); });
    return pieces;
  }

  // Tries the clip's own page first, then gaps, and last growth, which changes more of a page.
  void fill_in(const PieceSets& together) {
    const std::vector<UnplacedGroup> groups = unplaced_groups(together);
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
      std::vector<UnplacedGroup> own;
      std::copy_if(groups.begin(), groups.end(), std::back_inserter(own),
                   [&](const UnplacedGroup& group) { return group.home == page; });
      for (const Size room : growth_steps(pages_[page].size)) fill_page(page, room, own);
    }
    for (std::uint32_t page = 0; page < pages_.size(); ++page)
      fill_page(page, pages_[page].size, groups);
    for (auto page = static_cast<std::uint32_t>(pages_.size()); page-- > 0;) {
      for (const Size room : growth_steps(pages_[page].size)) fill_page(page, room, groups);
    }
  }

  // An emptied page keeps its number while others follow it.
  [[nodiscard]] Placement placement(bool more_follow) const {
    Placement placement;
    std::size_t count = pages_.size();
    while (!more_follow && pages_[count - 1].cells.empty()) --count;
    for (const KeptPage& page : std::span(pages_).first(count))
      placement.pages.push_back(
          {.size = page.cells.empty() ? rules_.page_like({1, 1}) : page.size});
    for (const auto& spot : spots_) placement.spots.push_back(spot.value_or(Placement::Spot{}));
    return placement;
  }

 private:
  struct KeptPage {
    Size size;
    std::vector<Rect> cells{};
  };
  struct UnplacedGroup {
    std::vector<std::uint32_t> pieces;
    std::optional<std::uint32_t> home;  // The page of the rest of their clip.
  };

  [[nodiscard]] Size size_of(std::uint32_t piece, bool turned) const {
    const Size size = pieces_[piece].pixels.size();
    return turned ? Size{size.height, size.width} : size;
  }

  [[nodiscard]] bool may_turn(std::uint32_t piece) const {
    return may_turn_ && !pieces_[piece].upright;
  }

  // Occupying the cells from the top down keeps the list of gaps short.
  [[nodiscard]] MaxRects space_on(std::uint32_t page, Size room) {
    std::vector<Rect>& cells = pages_[page].cells;
    std::ranges::sort(cells, {}, [](const Rect& cell) { return std::pair(cell.y, cell.x); });
    MaxRects space(rules_.bin_of(room), rules_.alignment(), sizes_, 0);
    for (const Rect& cell : cells) space.occupy(cell);
    return space;
  }

  void put(std::uint32_t piece, std::uint32_t page, Point cell, bool turned) {
    const Size size = size_of(piece, turned);
    const Rect texels = rules_.texels_at(cell, size);
    spots_[piece] = {page, texels, turned};
    KeptPage& kept = pages_[page];
    kept.cells.push_back(rect_at(cell, rules_.cell_of(size)));
    const Size needed = rules_.page_around({texels.right(), texels.bottom()});
    kept.size = {std::max(kept.size.width, needed.width),
                 std::max(kept.size.height, needed.height)};
  }

  // The settings may have changed since, so every rule is checked again.
  void try_keep(const PreviousLayout::Claim& claim, MaxRects& space) {
    if (spots_[claim.piece] || (claim.turned && !may_turn(claim.piece))) return;
    const Rect first = rules_.texels_at({}, {});
    const Point at{claim.at.x - first.x, claim.at.y - first.y};
    const Rect cell = rect_at(at, rules_.cell_of(size_of(claim.piece, claim.turned)));
    if (at.x % rules_.alignment() != 0 || at.y % rules_.alignment() != 0 || !space.is_free(cell))
      return;
    space.occupy(cell);
    put(claim.piece, claim.page, at, claim.turned);
  }

  [[nodiscard]] std::vector<UnplacedGroup> unplaced_groups(const PieceSets& together) const {
    std::vector<UnplacedGroup> groups;
    for (const auto& set : together) {
      UnplacedGroup group;
      for (const std::uint32_t piece : set) {
        if (const auto& spot = spots_[piece]) {
          group.home = spot->page;
        } else {
          group.pieces.push_back(piece);
        }
      }
      if (!group.pieces.empty()) groups.push_back(std::move(group));
    }
    std::vector<bool> is_grouped(spots_.size());
    for (const UnplacedGroup& group : groups) {
      for (const std::uint32_t piece : group.pieces) is_grouped[piece] = true;
    }
    for (const std::uint32_t piece : unplaced()) {
      if (!is_grouped[piece]) groups.push_back({{piece}});
    }
    const auto height = [&](std::uint32_t piece) { return pieces_[piece].pixels.height(); };
    for (UnplacedGroup& group : groups)
      std::ranges::stable_sort(group.pieces, std::greater(), height);
    std::ranges::stable_sort(groups, std::greater(), [&](const UnplacedGroup& group) {
      return height(group.pieces.front());
    });
    return groups;
  }

  // Downward first, which leaves the rows above as they were; but never into a thin strip.
  [[nodiscard]] std::vector<Size> growth_steps(Size page) const {
    std::vector<Size> steps{page};
    for (Size room = page; steps.back() != rules_.largest_page(); room.width *= 2) {
      room.height = std::max(room.height + room.height / 2 + 1, 2 * room.width);
      room = rules_.page_like(room);
      steps.push_back(room);
    }
    return steps;
  }

  void fill_page(std::uint32_t page, Size room, std::span<const UnplacedGroup> groups) {
    std::optional<MaxRects> space;
    for (const UnplacedGroup& group : groups) {
      std::vector<std::uint32_t> waiting = group.pieces;
      std::erase_if(waiting, [&](std::uint32_t piece) { return spots_[piece].has_value(); });
      if (waiting.empty()) continue;
      // A page may have grown beyond `room` along one side.
      const Size size = pages_[page].size;
      if (!space)
        space =
            space_on(page, {std::max(room.width, size.width), std::max(room.height, size.height)});
      put_all_or_none(waiting, page, *space);
    }
  }

  void put_all_or_none(std::span<const std::uint32_t> pieces, std::uint32_t page, MaxRects& space) {
    std::optional<MaxRects> before;
    std::vector<std::pair<Point, bool>> found;
    for (const std::uint32_t piece : pieces) {
      std::optional<Point> at = space.find(rules_.cell_of(size_of(piece, false)));
      const bool turned = !at && may_turn(piece);
      if (turned) at = space.find(rules_.cell_of(size_of(piece, true)));
      if (!at) {
        if (before) space = *std::move(before);
        return;
      }
      if (!before && pieces.size() > 1) before = space;
      space.occupy(rect_at(*at, rules_.cell_of(size_of(piece, turned))));
      found.emplace_back(*at, turned);
    }
    for (std::size_t i = 0; i < pieces.size(); ++i)
      put(pieces[i], page, found[i].first, found[i].second);
  }

  std::span<const Piece> pieces_;
  const PageRules& rules_;
  bool may_turn_;
  CellSizes sizes_;
  std::vector<KeptPage> pages_;
  std::vector<std::optional<Placement::Spot>> spots_;
};

PieceSets sets_among(const PieceSets& together, std::span<const std::uint32_t> sorted_pieces) {
  PieceSets sets;
  for (const auto& set : together) {
    auto& among = sets.emplace_back();
    for (const std::uint32_t piece : set) {
      const auto found = std::ranges::lower_bound(sorted_pieces, piece);
      if (found != sorted_pieces.end() && *found == piece)
        among.push_back(static_cast<std::uint32_t>(found - sorted_pieces.begin()));
    }
  }
  return sets;
}

}  // namespace

Placement place_as_before(std::span<const Piece> pieces, const PreviousLayout& previous,
                          const PieceSets& together, const PageRules& rules,
                          const PackSettings& settings, Job& job) {
  if (previous.claims.empty()) return place_tightly(pieces, together, rules, settings, job);
  LayoutKeeper keeper(pieces, previous, rules, settings.rotate);
  const std::size_t kept = pieces.size() - keeper.unplaced().size();
  job.log.note(concat(kept, " of ", pieces.size(), " distinct sprites keep their places"));
  if (kept == 0) return place_tightly(pieces, together, rules, settings, job);
  keeper.fill_in(together);

  const std::vector<std::uint32_t> rest = keeper.unplaced();
  Placement placement = keeper.placement(!rest.empty());
  if (rest.empty()) return placement;
  std::vector<Piece> copies;
  copies.reserve(rest.size());
  for (const std::uint32_t piece : rest) copies.push_back(pieces[piece]);
  const Placement more = place_tightly(copies, sets_among(together, rest), rules, settings, job);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    placement.spots[rest[i]] = more.spots[i];
    placement.spots[rest[i]].page += static_cast<std::uint32_t>(placement.pages.size());
  }
  placement.pages.insert(placement.pages.end(), more.pages.begin(), more.pages.end());
  return placement;
}

}  // namespace asset
