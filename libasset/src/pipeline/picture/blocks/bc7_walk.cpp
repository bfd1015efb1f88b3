#include "pipeline/picture/blocks/bc7_walk.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "pipeline/picture/blocks/bc7_format.hpp"

namespace asset::bc7 {
namespace {

/// Always goes on to the nearest subset that is left.
std::vector<unsigned> in_walking_order(std::vector<unsigned> left) {
  std::vector<unsigned> order;
  for (unsigned here = 0; !left.empty(); std::erase(left, here)) {
    here = std::ranges::min(left, {}, [&](unsigned next) { return std::popcount(here ^ next); });
    order.push_back(here);
  }
  return order;
}

/// Returns how many.
std::uint8_t append_texels(unsigned texels, std::vector<std::uint8_t>& list) {
  for (std::uint8_t texel = 0; texel < 16; ++texel) {
    if ((texels >> texel & 1) != 0) list.push_back(texel);
  }
  return static_cast<std::uint8_t>(std::popcount(texels));
}

SubsetWalk make_walk(int subsets) {
  const auto& table = partitions[subsets - 1];
  const std::size_t visited = subsets == 2 ? 1 : 3;
  std::vector<unsigned> all;
  for (const Partition& partition : table) {
    for (const unsigned texels : std::span(partition.texels).first(visited)) all.push_back(texels);
  }
  const std::vector<unsigned> order = in_walking_order(all);

  SubsetWalk walk{};
  unsigned here = 0;
  for (const unsigned next : order) {
    const std::uint8_t joining = append_texels(next & ~here, walk.changes);
    const std::uint8_t leaving = append_texels(here & ~next, walk.changes);
    walk.stops.push_back({joining, leaving, static_cast<std::uint8_t>(std::popcount(next))});
    here = next;
  }
  for (std::size_t i = 0; i < table.size(); ++i) {
    for (std::size_t subset = 0; subset < visited; ++subset) {
      const auto stop = std::ranges::find(order, table[i].texels[subset]);
      walk.stop_of[i][subset] = static_cast<std::uint8_t>(stop - order.begin());
    }
  }
  return walk;
}

}  // namespace

const SubsetWalk& subset_walk(int subsets) {
  static const std::array walks{make_walk(2), make_walk(3)};
  return walks[subsets - 2];
}

}  // namespace asset::bc7
