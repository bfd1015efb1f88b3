#include "pipeline/picture/blocks/bc1_flat.hpp"

#include <algorithm>
#include <cstdlib>

namespace asset {
namespace {

FlatTable make_flat_table(int bits, int steps) {
  const auto widened = [bits](int code) { return code << (8 - bits) | code >> (2 * bits - 8); };
  // Ties go to the closest endpoints: graphics cards round differently, and their error grows with
  // the distance.
  FlatTable table{};
  std::array<int, 256> min_cost{};
  min_cost.fill(INT32_MAX);
  constexpr int reach = 4;  // No value is further than this from a plain 5-bit one.
  for (int first_code = 0; first_code < 1 << bits; ++first_code) {
    for (int second_code = 0; second_code < 1 << bits; ++second_code) {
      const int first = widened(first_code);
      const int second = widened(second_code);
      const int mix = ((steps - 1) * first + second) / steps;
      for (int value = std::max(mix - reach, 0); value <= std::min(mix + reach, 255); ++value) {
        const int cost = std::abs(mix - value) * 256 + std::abs(first - second);
        if (cost >= min_cost[value]) continue;
        min_cost[value] = cost;
        table[value] = first | second << 8 | mix << 16;
      }
    }
  }
  return table;
}

}  // namespace

const FlatTable& flat_table(int bits, int steps) {
  static const std::array tables{make_flat_table(5, 2), make_flat_table(5, 3),
                                 make_flat_table(6, 2), make_flat_table(6, 3)};
  return tables[(bits - 5) * 2 + steps - 2];
}

}  // namespace asset
