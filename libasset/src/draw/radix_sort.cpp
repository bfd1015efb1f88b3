#include "draw/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace asset {

std::span<const std::uint32_t> RadixSorter::order_of(std::span<const std::int64_t> keys) {
  // The counts of one digit take 8 kB, and stay in the first-level cache.
  constexpr int digit_bits = 11;
  constexpr std::uint64_t digit_mask = (1U << digit_bits) - 1;

  order_.resize(keys.size());
  spare_.resize(keys.size());
  std::iota(order_.begin(), order_.end(), 0U);
  if (std::is_sorted(keys.begin(), keys.end())) return order_;

  // Measured from the least, keys on both sides of zero do not differ in all their high bits.
  const auto least = static_cast<std::uint64_t>(*std::min_element(keys.begin(), keys.end()));
  const auto distance = [least](std::int64_t key) {
    return static_cast<std::uint64_t>(key) - least;
  };
  std::uint64_t unsorted_bits = 0;
  for (const std::int64_t key : keys) unsorted_bits |= distance(key);

  while (unsorted_bits != 0) {
    const int shift = std::countr_zero(unsorted_bits);
    unsorted_bits &= ~(digit_mask << shift);
    const auto digit = [&](std::int64_t key) { return distance(key) >> shift & digit_mask; };
    std::array<std::uint32_t, digit_mask + 1> places{};
    for (const std::int64_t key : keys) ++places[digit(key)];
    std::uint32_t total = 0;
    for (std::uint32_t& place : places) place = std::exchange(total, total + place);
    for (const std::uint32_t index : order_) spare_[places[digit(keys[index])]++] = index;
    order_.swap(spare_);
  }
  return order_;
}

}  // namespace asset
