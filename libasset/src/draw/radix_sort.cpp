#include "draw/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace asset {
namespace {

// The counts of one digit take 8 kB, and stay in the first-level cache.
constexpr int most_digit_bits = 11;
using DigitPlaces = std::array<std::uint32_t, 1U << most_digit_bits>;

/// Depths are made of fields with unused bits between them. This packs up to three fields into 32
/// bits, so that the gaps cost no pass.
class Packing {
 public:
  /// Takes the lowest of `bits` out of them.
  explicit Packing(std::uint64_t& bits) {
    for (Field& field : fields_) {
      if (bits == 0 || width_ == 32) break;
      const int start = std::countr_zero(bits);
      const std::uint64_t rest = bits >> start;
      const std::uint64_t small_gaps_closed = rest | rest >> 1 | rest >> 2;
      const int length = std::min(std::countr_one(small_gaps_closed), 32 - width_);
      field = {((std::uint64_t{1} << length) - 1) << start, start - width_};
      bits &= ~field.mask;
      width_ += length;
    }
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] std::uint64_t operator()(std::uint64_t key) const {
    std::uint64_t packed = 0;
    for (const Field& field : fields_) packed |= (key & field.mask) >> field.shift;
    return packed;
  }

 private:
  struct Field {
    std::uint64_t mask = 0;
    int shift = 0;
  };
  std::array<Field, 3> fields_;
  int width_ = 0;
};

/// How the bits of a round fall into passes.
struct Digits {
  int passes;
  int bits;

  explicit Digits(int width)
      : passes((width + most_digit_bits - 1) / most_digit_bits),
        bits((width + passes - 1) / passes) {}
  [[nodiscard]] std::uint32_t mask() const { return (1U << bits) - 1; }

  /// Turns the counts of a pass into the places where its digits start, and clears them.
  void start_pass(DigitPlaces& counts, DigitPlaces& places) const {
    std::exclusive_scan(counts.begin(), counts.begin() + mask() + 1, places.begin(), 0U);
    std::fill_n(counts.begin(), mask() + 1, 0U);
  }
};

/// Sorts `order` by `packed`, which has a key for each of its entries, and whose lowest digits are
/// in `counts`. An item holds a position, and above it the digits that are still to come.
template <class Item>
void sort_round(std::span<std::uint32_t> order, std::span<const std::uint32_t> packed,
                Digits digits, DigitPlaces& counts, Item* items, Item* spare) {
  const int position_bits = static_cast<int>(std::bit_width(order.size()));
  const Item position_mask = (Item{1} << position_bits) - 1;
  const std::uint32_t mask = digits.mask();
  DigitPlaces places;
  const auto move_on = [&](std::uint32_t key, Item position, Item* to) {
    const std::uint32_t rest = key >> digits.bits;
    to[places[key & mask]++] = Item{rest} << position_bits | position;
    ++counts[rest & mask];
  };

  digits.start_pass(counts, places);
  for (std::size_t i = 0; i < order.size(); ++i) move_on(packed[i], order[i], items);
  if (digits.passes == 3) {
    digits.start_pass(counts, places);
    for (const Item item : std::span(items, order.size())) {
      move_on(static_cast<std::uint32_t>(item >> position_bits), item & position_mask, spare);
    }
    items = spare;
  }
  if (digits.passes == 1) {
    std::copy_n(items, order.size(), order.begin());
    return;
  }
  digits.start_pass(counts, places);
  for (const Item item : std::span(items, order.size())) {
    order[places[item >> position_bits]++] = static_cast<std::uint32_t>(item & position_mask);
  }
}

}  // namespace

std::span<const std::uint32_t> RadixSorter::order_of(std::span<const std::int64_t> keys) {
  const std::size_t count = keys.size();
  if (order_.size() < count) {
    order_.resize(count);
    packed_.resize(count);
    narrow_items_.resize(2 * count);
    wide_items_.resize(2 * count);
  }
  const std::span order(order_.data(), count);
  std::iota(order.begin(), order.end(), 0U);
  if (std::is_sorted(keys.begin(), keys.end())) return order;

  std::uint64_t unsorted_bits = 0;
  for (const std::int64_t key : keys) unsorted_bits |= static_cast<std::uint64_t>(key ^ keys[0]);
  // Measured from the least, keys on both sides of zero do not differ in all their high bits.
  std::uint64_t least = 0;
  if (unsorted_bits >> 63 != 0) {
    least = static_cast<std::uint64_t>(*std::min_element(keys.begin(), keys.end()));
    unsorted_bits = 0;
    for (const std::int64_t key : keys) unsorted_bits |= static_cast<std::uint64_t>(key) - least;
  }

  while (unsorted_bits != 0) {
    const Packing pack(unsorted_bits);
    const Digits digits(pack.width());
    const std::span packed(packed_.data(), count);
    DigitPlaces counts{};
    for (std::size_t i = 0; i < count; ++i) {
      packed[i] =
          static_cast<std::uint32_t>(pack(static_cast<std::uint64_t>(keys[order[i]]) - least));
      ++counts[packed[i] & digits.mask()];
    }
    if (pack.width() - digits.bits + std::bit_width(count) < 32) {
      sort_round(order, packed, digits, counts, narrow_items_.data(), &narrow_items_[count]);
    } else {
      sort_round(order, packed, digits, counts, wide_items_.data(), &wide_items_[count]);
    }
  }
  return order;
}

}  // namespace asset
