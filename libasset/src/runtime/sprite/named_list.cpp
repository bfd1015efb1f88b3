#include "sprite/named_list.hpp"

#include <numeric>

namespace asset {

std::vector<std::size_t> stable_order_of(std::size_t count, const IndexComparison& compare) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    const std::weak_ordering sign = compare(a, b);
    return std::is_eq(sign) ? a < b : std::is_lt(sign);
  });
  return order;
}

}  // namespace asset
