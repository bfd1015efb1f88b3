#include "draw/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace asset {
namespace {

// The counts of one digit take 8 kB, and stay in the first-level cache.
constexpr int digit_bits = 11;
constexpr std::uint64_t digit_mask = (1U << digit_bits) - 1;
using DigitPlaces = std::array<std::uint32_t, digit_mask + 1>;

// Takes the lowest digit that holds any of `bits` out of them, and returns where it starts.
int take_digit(std::uint64_t& bits) {
  const int shift = std::countr_zero(bits);
  bits &= ~(digit_mask << shift);
  return shift;
}

void counts_to_places(DigitPlaces& places) {
  std::uint32_t total = 0;
  for (std::uint32_t& place : places) place = std::exchange(total, total + place);
}

}  // namespace

std::span<const std::uint32_t> RadixSorter::order_of(std::span<const std::int64_t> keys) {
  if (order_.size() < keys.size()) {
    order_.resize(keys.size());
    spare_.resize(keys.size());
    halfway_.resize(keys.size());
  }
  const auto order = [&] { return std::span(order_).first(keys.size()); };
  std::iota(order().begin(), order().end(), 0U);
  if (std::is_sorted(keys.begin(), keys.end())) return order();

  std::uint64_t unsorted_bits = 0;
  for (const std::int64_t key : keys) unsorted_bits |= static_cast<std::uint64_t>(key ^ keys[0]);
  // Measured from the least, keys on both sides of zero do not differ in all their high bits.
  std::uint64_t least = 0;
  if (unsorted_bits >> 63 != 0) {
    least = static_cast<std::uint64_t>(*std::min_element(keys.begin(), keys.end()));
    unsorted_bits = 0;
    for (const std::int64_t key : keys) unsorted_bits |= static_cast<std::uint64_t>(key) - least;
  }
  const auto digit = [least](std::int64_t key, int shift) {
    return (static_cast<std::uint64_t>(key) - least) >> shift & digit_mask;
  };

  // Two digits a round. The second travels with the position, so that a key is looked up once.
  while (unsorted_bits != 0) {
    const int low = take_digit(unsorted_bits);
    const int high = unsorted_bits != 0 ? take_digit(unsorted_bits) : low;
    DigitPlaces low_places{};
    DigitPlaces high_places{};
    for (const std::int64_t key : keys) {
      ++low_places[digit(key, low)];
      ++high_places[digit(key, high)];
    }
    counts_to_places(low_places);
    if (high == low) {
      for (const std::uint32_t index : order())
        spare_[low_places[digit(keys[index], low)]++] = index;
      order_.swap(spare_);
      break;
    }
    counts_to_places(high_places);
    for (const std::uint32_t index : order()) {
      const std::int64_t key = keys[index];
      halfway_[low_places[digit(key, low)]++] = digit(key, high) << 32 | index;
    }
    for (const std::uint64_t item : std::span(halfway_).first(keys.size())) {
      order_[high_places[item >> 32]++] = static_cast<std::uint32_t>(item);
    }
  }
  return order();
}

}  // namespace asset
