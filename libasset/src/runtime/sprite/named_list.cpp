#include "sprite/named_list.hpp"

#include <numeric>

namespace asset {

std::vector<std::size_t> stable_order_of(std::size_t count, const IndexComparison& before) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return a < b ? !before(b, a) : before(a, b); });
  return order;
}

}  // namespace asset
