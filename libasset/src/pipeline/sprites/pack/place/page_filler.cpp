#include "pipeline/sprites/pack/place/page_filler.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "pipeline/sprites/pack/place/waiting_groups.hpp"

namespace asset {
namespace {

Size swap_sides(Size size) { return {size.height, size.width}; }

std::vector<Size> possible_cells(std::span<const PackItem> items, const PageRules& rules) {
  std::vector<Size> cells;
  for (const PackItem& item : items) {
    cells.push_back(rules.cell_of(item.size));
    if (item.may_turn) cells.push_back(swap_sides(cells.back()));
  }
  return cells;
}

}  // namespace

PageFiller::PageFiller(std::span<const PackItem> items, const PageRules& rules)
    : items_(items), rules_(rules), sizes_(possible_cells(items, rules)) {}

std::int64_t PageFiller::cell_area(std::span<const std::uint32_t> items) const {
  std::int64_t area = 0;
  for (const std::uint32_t item : items) area += cell_of(item).area();
  return area;
}

std::optional<FilledPage::Spot> PageFiller::place(std::uint32_t item, MaxRects& space) const {
  Size size = items_[item].size;
  bool turned = items_[item].turned;
  std::optional<Point> at = space.find(rules_.cell_of(size));
  if (items_[item].may_turn && size.width != size.height) {
    const auto other = space.find(rules_.cell_of(swap_sides(size)));
    if (other && (!at || other->y + size.width < at->y + size.height)) {
      at = other;
      size = swap_sides(size);
      turned = !turned;
    }
  }
  if (!at) return std::nullopt;
  space.occupy(rect_at(*at, rules_.cell_of(size)));
  return FilledPage::Spot{item, rules_.texels_at(*at, size), turned};
}

FilledPage PageFiller::finish(std::vector<FilledPage::Spot> spots) const {
  FilledPage page{std::move(spots)};
  Size extent{1, 1};
  for (const FilledPage::Spot& spot : page.spots) {
    extent = {std::max(extent.width, spot.texels.right()),
              std::max(extent.height, spot.texels.bottom())};
    page.cell_area += rules_.cell_of(spot.texels.size()).area();
  }
  page.size = rules_.page_around(extent);
  return page;
}

// Moves to the front the item that wastes the least of the next gap, alone or with one more.
void PageFiller::close_gap(std::span<std::uint32_t> waiting, const MaxRects& space) const {
  constexpr std::size_t lookahead = 40;
  // A remainder wider than a sliver may still take a small item, and on average wastes only this.
  constexpr std::int64_t sliver_px = 30, usual_loss_px = 12;
  // A step between neighbours costs far more than its own area, since later rows repeat it.
  constexpr std::int64_t step_weight = 20;
  const Size first = cell_of(waiting.front());
  const std::int32_t gap = space.gap_width_for(first);
  if (gap >= 3 * first.width) return;

  const std::size_t count = std::min(lookahead, waiting.size());
  std::array<std::int64_t, lookahead> widths{}, steps{};
  for (std::size_t i = 0; i < count; ++i) {
    const Size cell = cell_of(waiting[i]);
    widths[i] = cell.width;
    steps[i] = step_weight * std::abs(first.height - cell.height) * cell.width;
  }
  std::int64_t least_waste = INT64_MAX;
  std::ptrdiff_t best = 0;
  for (std::size_t a = 0; a < count; ++a) {
    const auto consider = [&](std::int64_t rest, std::int64_t step) {
      const std::int64_t waste = (rest < sliver_px ? rest : usual_loss_px) * first.height + step;
      if (rest < 0 || waste >= least_waste) return;
      least_waste = waste;
      best = static_cast<std::ptrdiff_t>(a);
    };
    consider(gap - widths[a], steps[a]);
    for (std::size_t b = a + 1; b < count && steps[a] < least_waste; ++b)
      consider(gap - widths[a] - widths[b], steps[a] + steps[b]);
  }
  std::rotate(waiting.begin(), waiting.begin() + best, waiting.begin() + best + 1);
}

PartialPage PageFiller::begin(std::span<const std::uint32_t> items, PageTrial trial) const {
  return {trial,
          {items.begin(), items.end()},
          MaxRects(trial.bin, rules_.alignment(), sizes_, trial.sliver_px)};
}

bool PageFiller::fill_to(std::size_t count, PartialPage& page) const {
  page.spots.reserve(count);
  for (std::size_t at = page.spots.size(); at < count; ++at) {
    if (page.trial.closes_gaps) close_gap(std::span(page.order).subspan(at), page.space);
    const auto spot = place(page.order[at], page.space);
    if (!spot) return false;
    page.spots.push_back(*spot);
  }
  return true;
}

std::optional<FilledPage> PageFiller::fit_all(std::span<const std::uint32_t> items,
                                              PageTrial trial) const {
  PartialPage page = begin(items, trial);
  if (!fill_to(items.size(), page)) return std::nullopt;
  return finish(std::move(page.spots));
}

// Places all of the group or nothing.
bool PageFiller::place_group(const ItemGroup& group, MaxRects& space,
                             std::vector<FilledPage::Spot>& spots) const {
  std::optional<MaxRects> trial;
  if (group.size() > 1) trial = space;
  const std::size_t before = spots.size();
  for (const std::uint32_t item : group) {
    const auto spot = place(item, trial ? *trial : space);
    if (!spot) {
      spots.resize(before);
      return false;
    }
    spots.push_back(*spot);
  }
  if (trial) space = *std::move(trial);
  return true;
}

// A group may fail although its first item and its area fit. To bound the work for one page, only
// ever smaller groups are tried after many such failures.
void PageFiller::top_up(const WaitingGroups& groups, std::size_t from, std::int64_t free_area,
                        MaxRects& space, std::vector<FilledPage::Spot>& spots) const {
  constexpr int free_failures = 64;
  int failures = 0;
  std::int64_t max_area = free_area;
  while (const auto group = groups.find(from, std::min(max_area, free_area), space)) {
    const std::int64_t area = groups.area_of(*group);
    if (place_group(groups[*group], space, spots)) {
      free_area -= area;
    } else if (++failures > free_failures) {
      max_area = area - area / 32;
    }
    from = *group + 1;
  }
}

// Placing group by group would mix heights and leave gaps. So the groups that should fit by area
// are placed as one list, without those that then lose a member, and the others fill what is left.
FilledPage PageFiller::fit_most(const WaitingGroups& groups, PageTrial trial) const {
  const MaxRects empty(trial.bin, rules_.alignment(), sizes_, trial.sliver_px);
  std::vector<std::size_t> chosen;
  std::vector<std::pair<std::uint32_t, std::size_t>> items;  // With the group's index in `chosen`.
  std::int64_t room = trial.bin.area();
  for (auto group = groups.next(0); group; group = groups.next(*group + 1)) {
    room -= groups.area_of(*group);
    if (room < 0) break;
    for (const std::uint32_t item : groups[*group]) items.emplace_back(item, chosen.size());
    chosen.push_back(*group);
  }
  std::sort(items.begin(), items.end());

  for (std::vector<bool> dropped(chosen.size());;) {
    MaxRects space = empty;
    std::vector<FilledPage::Spot> spots;
    bool split_a_group = false;
    for (const auto& [item, index] : items) {
      if (dropped[index]) continue;
      if (const auto spot = place(item, space)) {
        spots.push_back(*spot);
      } else {
        dropped[index] = true;
        split_a_group = split_a_group || item != groups[chosen[index]].front();
      }
    }
    if (split_a_group) continue;
    std::int64_t free_area = trial.bin.area();
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (!dropped[i] || place_group(groups[chosen[i]], space, spots))
        free_area -= groups.area_of(chosen[i]);
    }
    top_up(groups, chosen.empty() ? 0 : chosen.back() + 1, free_area, space, spots);
    return finish(std::move(spots));
  }
}

bool fit_one_page(std::span<const Size> sprites, const PageRules& rules) {
  std::vector<PackItem> items;
  for (const Size size : sprites) items.push_back({.size = size});
  std::sort(items.begin(), items.end(), goes_first);
  ItemGroup all(items.size());
  std::iota(all.begin(), all.end(), 0U);
  return PageFiller(items, rules).fit_all(all, {rules.largest_bin()}).has_value();
}

}  // namespace asset
