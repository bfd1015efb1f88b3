// An LSD radix sort. Depths are made of fields with unused bits between them,
// so digits are taken only from the bits in which keys differ, and the gaps cost no pass.

#include "draw/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/hints.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/radix_sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

// The loops over whole keys are plain ones, which the compiler vectorises for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

std::uint64_t differing_key_bits(std::span<const std::int64_t> keys, std::uint64_t base) {
  const std::uint64_t first = static_cast<std::uint64_t>(keys[0]) - base;
  std::uint64_t bits = 0;
  for (const std::int64_t key : keys) bits |= (static_cast<std::uint64_t>(key) - base) ^ first;
  return bits;
}

/// Writes each key's digit: its value in up to `max_width` of the lowest `bits`, which it then
/// clears in `bits`. Returns the digit's width.
int extract_digits(std::span<const std::int64_t> keys, std::uint64_t base, std::uint64_t& bits,
                   int max_width, std::uint16_t* digits) {
  struct Field {
    std::uint64_t mask = 0;
    int shift = 0;
  };
  std::array<Field, 3> fields;
  int width = 0;
  for (Field& field : fields) {
    if (bits == 0) break;
    const int start = std::countr_zero(bits);
    const std::uint64_t rest = bits >> start;
    const std::uint64_t small_gaps_closed = rest | rest >> 1 | rest >> 2;
    const int length = std::min(std::countr_one(small_gaps_closed), max_width - width);
    field = {((std::uint64_t{1} << length) - 1) << start, start - width};
    bits &= ~field.mask;
    width += length;
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::uint64_t key = static_cast<std::uint64_t>(keys[i]) - base;
    std::uint64_t digit = 0;
    for (const Field& field : fields) digit |= (key & field.mask) >> field.shift;
    digits[i] = static_cast<std::uint16_t>(digit);
  }
  return width;
}

}  // namespace asset::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace asset {
namespace {

// A wider digit saves passes, and its histogram pays off while there are about as many keys.
int max_digit_width(std::size_t keys) {
  return std::clamp(static_cast<int>(std::bit_width(keys)), 6, 16);
}

/// A counting sort: writes `position_at(0)`, `position_at(1)` ... to `order`, by rising digit.
/// `offsets` has an entry for each value of a digit.
template <class PositionAt>
void order_by_digit(std::span<const std::uint16_t> digits, std::span<std::uint32_t> offsets,
                    PositionAt position_at, std::uint32_t* order) {
  std::fill(offsets.begin(), offsets.end(), 0U);
  for (const std::uint16_t digit : digits) ++offsets[digit];
  std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
  // Without the prefetch, the scattered stores would miss the cache one after another.
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i + ahead < digits.size()) prefetch(&order[offsets[digits[position_at(i + ahead)]]]);
    const std::uint32_t position = position_at(i);
    order[offsets[digits[position]]++] = position;
  }
}

}  // namespace

HWY_EXPORT(differing_key_bits);
HWY_EXPORT(extract_digits);

std::span<const std::uint32_t> RadixSorter::order_of(std::span<const std::int64_t> keys) {
  const std::size_t count = keys.size();
  if (digits_.size() < count) {
    digits_.resize(count);
    order_.resize(count);
    spare_.resize(count);
    offsets_.resize(std::size_t{1} << max_digit_width(count));
  }
  if (std::is_sorted(keys.begin(), keys.end())) {
    std::iota(order_.data(), order_.data() + count, 0U);
    return {order_.data(), count};
  }

  std::uint64_t base = 0;
  std::uint64_t bits = HWY_DYNAMIC_DISPATCH(differing_key_bits)(keys, base);
  if (bits >> 63 != 0) {
    // Measured from the minimum, keys on both sides of zero do not differ in all their high bits.
    base = static_cast<std::uint64_t>(*std::min_element(keys.begin(), keys.end()));
    bits = HWY_DYNAMIC_DISPATCH(differing_key_bits)(keys, base);
  }
  const auto sort_by_next_digit = [&](auto position_at) {
    const int width = HWY_DYNAMIC_DISPATCH(extract_digits)(keys, base, bits, max_digit_width(count),
                                                           digits_.data());
    order_by_digit({digits_.data(), count}, {offsets_.data(), std::size_t{1} << width}, position_at,
                   spare_.data());
    order_.swap(spare_);
  };
  sort_by_next_digit([](std::size_t i) { return static_cast<std::uint32_t>(i); });
  while (bits != 0)
    sort_by_next_digit([so_far = order_.data()](std::size_t i) { return so_far[i]; });
  return {order_.data(), count};
}

}  // namespace asset
#endif
