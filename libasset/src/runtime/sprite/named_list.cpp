#include "sprite/named_list.hpp"

#include <numeric>

#include "core/merge_sort.hpp"

namespace asset {

std::vector<std::size_t> stable_order_of(std::size_t count, const IndexComparison& before) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  merge_sort(order, std::cref(before));
  return order;
}

}  // namespace asset
