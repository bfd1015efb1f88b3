#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include "pipeline/sprites/pack/place/improve_order.hpp"
#include "pipeline/sprites/pack/place/likeness.hpp"
#include "pipeline/sprites/pack/place/page_filler.hpp"
#include "pipeline/sprites/pack/place/placement.hpp"
#include "pipeline/sprites/pack/place/waiting_groups.hpp"

namespace asset {
namespace {

struct SearchBudget {
  std::size_t min_widths;
  std::size_t placements;  ///< Over all widths of one page.
  double good_enough;      ///< Page area over cell area at which the search stops.
  /// The fraction of a page's area that perfectly repeating rows are worth in compression.
  double likeness_weight = 0.02;
  bool closes_gaps = false;
  std::size_t improved_trials = 0;  ///< How many of the best trials go through `improve_order`.
};

constexpr SearchBudget budget_for(Effort effort) {
  return effort == Effort::fast     ? SearchBudget{2, 10'000, 1.02}
         : effort == Effort::normal ? SearchBudget{4, 80'000, 1.005}
                                    : SearchBudget{32, 2'000'000, 1, 0.005, true, 16};
}

enum class Orientation : std::uint8_t { as_drawn, lying, standing };

// Sorts by height, and puts similar sprites of one height next to each other.
std::vector<PackItem> ordered_items(std::span<const Piece> pieces, Orientation orientation,
                                    const PageRules& rules, const Likeness& likeness,
                                    const Workers& workers) {
  std::vector<PackItem> items;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    const Size size = pieces[piece].pixels.size();
    const Size rotated{size.height, size.width};
    const bool free =
        orientation != Orientation::as_drawn && !pieces[piece].upright && rules.fits(rotated);
    const bool wanted =
        orientation == Orientation::lying ? size.height > size.width : size.width > size.height;
    const bool turned = !rules.fits(size) || (free && wanted);
    items.push_back({piece, turned ? rotated : size, turned, free});
  }
  std::vector<std::uint32_t> order(items.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return goes_first(items[a], items[b]);
  });
  std::vector<std::span<std::uint32_t>> heights;
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::find_if(first, order.end(), [&](std::uint32_t piece) {
      return items[piece].size.height != items[*first].size.height;
    });
    heights.emplace_back(first, last);
    first = last;
  }
  workers.for_each(heights.size(), [&](std::size_t i) { likeness.chain(heights[i]); });
  std::vector<PackItem> ordered;
  ordered.reserve(order.size());
  for (const std::uint32_t piece : order) ordered.push_back(items[piece]);
  return ordered;
}

ItemGroup items_in(std::span<const ItemGroup> groups) {
  ItemGroup items;
  for (const ItemGroup& group : groups) items.insert(items.end(), group.begin(), group.end());
  std::sort(items.begin(), items.end());
  return items;
}

struct Attempt {
  PageTrial trial;
  FilledPage page;
  double cost = 0;

  friend bool operator<(const Attempt& a, const Attempt& b) {
    const auto longer_side = [](Size size) { return std::max(size.width, size.height); };
    return a.cost != b.cost ? a.cost < b.cost : longer_side(a.page.size) < longer_side(b.page.size);
  }
};

/// Spreads one list of items over pages.
class PagePlanner {
 public:
  PagePlanner(std::span<const PackItem> items, const PageRules& rules, const Likeness& likeness,
              Effort effort, const Workers& workers)
      : items_(items),
        rules_(rules),
        likeness_(likeness),
        filler_(items, rules),
        bin_(rules.largest_bin()),
        budget_(budget_for(effort)),
        workers_(workers) {}

  // Keeps sets together even if that costs area. It may cost a page only if `at_any_cost`.
  [[nodiscard]] std::vector<FilledPage> plan(const PieceSets& together, bool at_any_cost) const {
    std::vector<ItemGroup> singles;
    singles.reserve(items_.size());
    for (std::uint32_t item = 0; item < items_.size(); ++item) singles.push_back({item});
    const ItemGroup all = items_in(singles);
    if (auto only = last_page(all)) return {*std::move(only)};
    std::vector<ItemGroup> groups = grouped(together);
    const bool any_grouped = groups.size() < singles.size();
    std::vector<FilledPage> pages = several_pages(std::move(groups));
    const std::int64_t fewest =
        std::max<std::int64_t>(2, (filler_.cell_area(all) + bin_.area() - 1) / bin_.area());
    if (!any_grouped || at_any_cost || std::ssize(pages) <= fewest) return pages;
    std::vector<FilledPage> loose = several_pages(std::move(singles));
    return loose.size() < pages.size() ? loose : pages;
  }

 private:
  // Sets that share a piece become one group, as long as it fits a page.
  [[nodiscard]] std::vector<ItemGroup> grouped(const PieceSets& together) const {
    std::vector<std::uint32_t> group_of_piece(items_.size());
    std::vector<ItemGroup> groups(items_.size());
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
      group_of_piece[items_[item].piece] = item;
      groups[item] = {item};
    }
    for (const auto& pieces : together) {
      std::set<std::uint32_t> parts;
      for (const std::uint32_t piece : pieces) parts.insert(group_of_piece[piece]);
      if (parts.size() < 2) continue;
      ItemGroup joined;
      for (const std::uint32_t part : parts)
        joined.insert(joined.end(), groups[part].begin(), groups[part].end());
      std::sort(joined.begin(), joined.end());
      if (filler_.cell_area(joined) > bin_.area() || !filler_.fit_all(joined, {bin_})) continue;
      for (const std::uint32_t part : parts) groups[part].clear();
      for (const std::uint32_t item : joined) group_of_piece[items_[item].piece] = *parts.begin();
      groups[*parts.begin()] = std::move(joined);
    }
    std::erase_if(groups, [](const ItemGroup& group) { return group.empty(); });
    return groups;
  }

  [[nodiscard]] bool rest_fits_one_page(const WaitingGroups& groups, const FilledPage& page) const {
    return groups.total_area() - page.cell_area <= bin_.area() &&
           filler_.fit_all(items_in(groups.without(page)), {bin_});
  }

  [[nodiscard]] std::vector<FilledPage> several_pages(std::vector<ItemGroup> all) const {
    WaitingGroups groups(std::move(all), filler_);
    std::vector<FilledPage> pages;
    FilledPage full = filler_.fit_most(groups, {bin_});
    while (!rest_fits_one_page(groups, full)) {
      groups.remove(full);
      pages.push_back(std::exchange(full, filler_.fit_most(groups, {bin_})));
    }
    pages.push_back(last_but_one_page(groups, std::move(full)));
    if (auto last = last_page(items_in(groups.without(pages.back()))))
      pages.push_back(*std::move(last));
    return pages;
  }

  // The last page has room to spare, so this one may be narrower if that packs better.
  [[nodiscard]] FilledPage last_but_one_page(const WaitingGroups& groups, FilledPage full) const {
    const ItemGroup items = items_in(groups.without({}));
    const std::int64_t area = filler_.cell_area(items);
    const auto narrowest = static_cast<std::int32_t>(
        std::max<std::int64_t>((area - bin_.area()) / bin_.height, bin_.width / 2));
    std::vector<Attempt> attempts =
        try_widths(std::min(narrowest, bin_.width), bin_.width, items.size(),
                   [&](PageTrial trial) -> std::optional<FilledPage> {
                     FilledPage page = filler_.fit_most(groups, trial);
                     if (page.spots.empty() || !rest_fits_one_page(groups, page))
                       return std::nullopt;
                     return page;
                   });
    return attempts.empty() ? std::move(full) : std::move(attempts.front().page);
  }

  [[nodiscard]] std::optional<FilledPage> last_page(const ItemGroup& items) const {
    const std::int64_t area = filler_.cell_area(items);
    if (items.empty() || area > bin_.area()) return std::nullopt;
    // Long strips would pack a few sprites a little tighter, but nobody wants such pages.
    const auto square_side = static_cast<std::int32_t>(std::sqrt(static_cast<double>(area)));
    auto narrowest = std::max(static_cast<std::int32_t>(area / bin_.height), square_side / 2);
    for (const std::uint32_t item : items)
      narrowest = std::max(narrowest, rules_.cell_of(items_[item].size).width);
    narrowest = std::min(narrowest, bin_.width);
    const std::int32_t widest = std::min(2 * std::max(square_side, narrowest), bin_.width);
    const auto fit = [&](PageTrial trial) { return filler_.fit_all(items, trial); };
    std::vector<Attempt> attempts = try_widths(narrowest, widest, items.size(), fit);
    if (attempts.empty()) return fit({bin_});
    workers_.for_each(std::min(budget_.improved_trials, attempts.size()), [&](std::size_t i) {
      auto page = improve_order(filler_, items, attempts[i].trial, budget_.placements / 4);
      if (page) attempts[i] = std::min(attempts[i], score(attempts[i].trial, *std::move(page)));
    });
    return std::move(std::min_element(attempts.begin(), attempts.end())->page);
  }

  // The widest, then others in golden-ratio order, which spreads any number of them evenly. When a
  // nearly full page leaves few widths, each is tried again with a penalty for slivers; these
  // trials differ less, so there are more of them.
  [[nodiscard]] std::vector<PageTrial> plan_trials(std::int32_t narrowest, std::int32_t widest,
                                                   std::size_t item_count) const {
    const std::size_t wanted = std::max(budget_.min_widths, budget_.placements / item_count);
    const std::uint64_t span = widest - narrowest + 1;
    const std::size_t max_trials = span < wanted ? 2 * wanted : wanted;
    std::vector<PageTrial> trials;
    for (const std::int32_t sliver_px : {0, 16, 32, 8, 24, 12, 4}) {
      std::set<std::int32_t> seen;
      for (std::uint32_t step = 0; step < 4 * span && trials.size() < max_trials; ++step) {
        const std::uint32_t fraction = step * 0x9E3779B9U;
        const std::int32_t width = std::min(
            rules_.usable_bin_width(widest - static_cast<std::int32_t>(fraction * span >> 32)),
            bin_.width);
        if (!seen.insert(width).second) continue;
        // Closing gaps mostly helps, so only some trials go without.
        trials.push_back(
            {{width, bin_.height}, sliver_px, budget_.closes_gaps && trials.size() % 4 != 0});
      }
    }
    return trials;
  }

  [[nodiscard]] Attempt score(PageTrial trial, FilledPage page) const {
    std::vector<Likeness::OnRow> rows;
    rows.reserve(page.spots.size());
    for (const FilledPage::Spot& spot : page.spots)
      rows.push_back({spot.texels.y, items_[spot.item].piece});
    const double cost =
        static_cast<double>(page.size.area()) / static_cast<double>(page.cell_area) -
        budget_.likeness_weight * likeness_.repeated_share(std::move(rows));
    return {trial, std::move(page), cost};
  }

  // Returns the best first. Trials run in parallel, but only those up to the first good enough one
  // count, so the choice is that of a single thread.
  [[nodiscard]] std::vector<Attempt> try_widths(
      std::int32_t narrowest, std::int32_t widest, std::size_t item_count,
      const std::function<std::optional<FilledPage>(PageTrial)>& fill) const {
    const std::vector<PageTrial> planned = plan_trials(narrowest, widest, item_count);
    const auto is_good_enough = [&](const FilledPage& page) {
      return static_cast<double>(rules_.bin_of(page.size).area()) <
             budget_.good_enough * static_cast<double>(page.cell_area);
    };
    std::vector<std::optional<Attempt>> tried(planned.size());
    std::atomic<std::size_t> enough_at = planned.size();
    workers_.for_each(planned.size(), [&](std::size_t i) {
      if (i > enough_at) return;
      std::optional<FilledPage> page = fill(planned[i]);
      if (!page) return;
      if (is_good_enough(*page)) enough_at = i;
      tried[i] = score(planned[i], *std::move(page));
    });
    std::vector<Attempt> attempts;
    for (std::optional<Attempt>& attempt : tried) {
      if (!attempt) continue;
      attempts.push_back(*std::move(attempt));
      if (is_good_enough(attempts.back().page)) break;
    }
    std::stable_sort(attempts.begin(), attempts.end());
    return attempts;
  }

  std::span<const PackItem> items_;
  const PageRules& rules_;
  const Likeness& likeness_;
  PageFiller filler_;
  Size bin_;
  SearchBudget budget_;
  const Workers& workers_;
};

Placement to_placement(std::span<const FilledPage> pages, std::span<const PackItem> items) {
  Placement placement{{}, std::vector<Placement::Spot>(items.size())};
  for (const FilledPage& page : pages) {
    for (const FilledPage::Spot& spot : page.spots) {
      placement.spots[items[spot.item].piece] = {static_cast<std::uint32_t>(placement.pages.size()),
                                                 spot.texels, spot.turned};
    }
    placement.pages.push_back({.size = page.size});
  }
  return placement;
}

std::pair<std::size_t, std::int64_t> pages_and_area(const Placement& placement) {
  std::int64_t area = 0;
  for (const Page& page : placement.pages) area += page.size.area();
  return {placement.pages.size(), area};
}

}  // namespace

Placement place_tightly(std::span<const Piece> pieces, const PieceSets& together,
                        const PageRules& rules, const PackSettings& settings, Job& job) {
  std::vector orientations{Orientation::as_drawn};
  if (settings.rotate)
    orientations.insert(orientations.end(), {Orientation::lying, Orientation::standing});
  job.progress.begin("placing", orientations.size() + 1);
  const Likeness likeness =
      settings.effort == Effort::fast ? Likeness(pieces.size()) : Likeness(pieces, job.workers);
  job.progress.step();
  Placement best;
  for (const Orientation orientation : orientations) {
    const std::vector<PackItem> items =
        ordered_items(pieces, orientation, rules, likeness, job.workers);
    Placement placement =
        to_placement(PagePlanner(items, rules, likeness, settings.effort, job.workers)
                         .plan(together, settings.clips_need_one_page),
                     items);
    if (best.pages.empty() || pages_and_area(placement) < pages_and_area(best))
      best = std::move(placement);
    job.progress.step();
  }
  return best;
}

}  // namespace asset
