#include "pipeline/sprites/pack/place/waiting_groups.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace asset {

WaitingGroups::WaitingGroups(std::vector<ItemGroup> groups, const PageFiller& filler)
    : groups_(std::move(groups)), leaves_(std::bit_ceil(groups_.size())), tree_(2 * leaves_) {
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    Smallest& leaf = tree_[leaves_ + group];
    const std::uint32_t first = groups_[group].front();
    leaf.area = filler.cell_area(groups_[group]);
    leaf.first_cell = filler.cell_of(first);
    if (filler.may_turn(first))
      leaf.turned_first_cell = {leaf.first_cell.height, leaf.first_cell.width};
    total_area_ += leaf.area;
  }
  for (std::size_t node = leaves_ - 1; node > 0; --node) update(node);
}

void WaitingGroups::update(std::size_t node) {
  const auto smaller = [](Size a, Size b) {
    return Size{std::min(a.width, b.width), std::min(a.height, b.height)};
  };
  const Smallest& left = tree_[2 * node];
  const Smallest& right = tree_[2 * node + 1];
  tree_[node] = {std::min(left.area, right.area), smaller(left.first_cell, right.first_cell),
                 smaller(left.turned_first_cell, right.turned_first_cell)};
}

template <class Accepts>
std::optional<std::size_t> WaitingGroups::find_leaf(std::size_t from, Accepts accepts) const {
  if (from >= groups_.size()) return std::nullopt;
  for (std::size_t node = leaves_ + from;;) {
    if (tree_[node].area != INT64_MAX && accepts(tree_[node])) {
      if (node >= leaves_) return node - leaves_;
      node *= 2;
    } else {
      // Go to the largest subtree that starts right after this one.
      if (std::has_single_bit(++node)) return std::nullopt;
      node >>= std::countr_zero(node);
    }
  }
}

std::optional<std::size_t> WaitingGroups::next(std::size_t from) const {
  return find_leaf(from, [](const Smallest&) { return true; });
}

std::optional<std::size_t> WaitingGroups::find(std::size_t from, std::int64_t max_area,
                                               const MaxRects& space) const {
  return find_leaf(from, [&](const Smallest& node) {
    return node.area <= max_area && (space.gap_width_for(node.first_cell) != 0 ||
                                     space.gap_width_for(node.turned_first_cell) != 0);
  });
}

std::vector<ItemGroup> WaitingGroups::without(const FilledPage& page) const {
  std::set<std::uint32_t> placed;
  for (const FilledPage::Spot& spot : page.spots) placed.insert(spot.item);
  std::vector<ItemGroup> rest;
  for (auto group = next(0); group; group = next(*group + 1)) {
    if (!placed.contains(groups_[*group].front())) rest.push_back(groups_[*group]);
  }
  return rest;
}

void WaitingGroups::remove(const FilledPage& page) {
  const auto first_item = [](const ItemGroup& group) { return group.front(); };
  for (const FilledPage::Spot& spot : page.spots) {
    const auto group = std::ranges::lower_bound(groups_, spot.item, {}, first_item);
    if (group == groups_.end() || group->front() != spot.item) continue;
    std::size_t node = leaves_ + static_cast<std::size_t>(group - groups_.begin());
    total_area_ -= std::exchange(tree_[node], {}).area;
    while ((node /= 2) > 0) update(node);
  }
}

}  // namespace asset
