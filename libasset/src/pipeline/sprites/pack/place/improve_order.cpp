// Hill climbing. A change moves every later item, so the list is fixed from its start, one stretch
// at a time, and fixed items are not placed again.

#include "pipeline/sprites/pack/place/improve_order.hpp"

#include <algorithm>
#include <random>

namespace asset {
namespace {

// A page's height seldom changes, so its centre of mass guides the search.
double mean_height(const FilledPage& page, std::int32_t bin_width) {
  constexpr double depth_weight = 20;
  std::int64_t moment = 0;
  for (const FilledPage::Spot& spot : page.spots)
    moment += spot.texels.size().area() * spot.texels.y;
  return static_cast<double>(page.size.area()) / bin_width +
         depth_weight * static_cast<double>(moment) / static_cast<double>(page.cell_area);
}

// Picks an item before `end` and a later one, usually close. Swaps them, or moves one to the other.
void mutate(std::span<std::uint32_t> order, std::size_t end, std::minstd_rand& random) {
  const std::size_t at = random() % end;
  const std::size_t reach = std::size_t{2} << random() % 8;
  const auto part =
      order.subspan(at, std::min<std::size_t>(2 + random() % reach, order.size() - at));
  const auto kind = random() % 3;
  if (kind == 0) return std::swap(part.front(), part.back());
  std::rotate(part.begin(), kind == 1 ? part.begin() + 1 : part.end() - 1, part.end());
}

}  // namespace

std::optional<FilledPage> improve_order(const PageFiller& filler,
                                        std::span<const std::uint32_t> items, PageTrial trial,
                                        std::size_t placements) {
  constexpr std::size_t stretches = 16, max_changes_per_item = 4;
  std::optional<FilledPage> best = filler.fit_all(items, trial);
  if (!best) return best;
  double best_height = mean_height(*best, trial.bin.width);
  // The standard fixes this generator's values.
  std::minstd_rand random(static_cast<std::uint32_t>(trial.bin.width));
  PartialPage settled = filler.begin(items, trial);
  for (std::size_t stretch = 1; stretch <= stretches; ++stretch) {
    const std::size_t start = settled.spots.size();
    const std::size_t end = items.size() * stretch / stretches;
    const std::size_t changes = std::min(max_changes_per_item * (end - start),
                                         placements / stretches / (items.size() - start));
    for (std::size_t change = 0; change < changes; ++change) {
      PartialPage changed = settled;
      mutate(std::span(changed.order).subspan(start), end - start, random);
      ItemGroup order = changed.order;
      if (!filler.fill_to(items.size(), changed)) continue;
      FilledPage page = filler.finish(std::move(changed.spots));
      const double height = mean_height(page, trial.bin.width);
      if (height > best_height) continue;
      best_height = height;
      settled.order = std::move(order);
      if (page.size.area() <= best->size.area()) best = std::move(page);
    }
    if (!filler.fill_to(end, settled)) break;
  }
  return best;
}

}  // namespace asset
