// A radix sort from the lowest digit up. Depths are made of fields with unused bits between them,
// so digits are cut only from the bits in which keys differ, and the gaps cost no pass.

#include "draw/radix_sort.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/radix_sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

// The loops over whole keys are plain ones, which the compiler vectorises for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace asset::HWY_NAMESPACE {

std::uint64_t differing_key_bits(std::span<const std::int64_t> keys, std::uint64_t least) {
  const std::uint64_t first = static_cast<std::uint64_t>(keys[0]) - least;
  std::uint64_t bits = 0;
  for (const std::int64_t key : keys) bits |= (static_cast<std::uint64_t>(key) - least) ^ first;
  return bits;
}

/// Takes up to `most` of the lowest `bits` out, and writes what each key has there. Returns the
/// width of those digits.
int cut_key_digits(std::span<const std::int64_t> keys, std::uint64_t least, std::uint64_t& bits,
                   int most, std::uint16_t* digits) {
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
    const int length = std::min(std::countr_one(small_gaps_closed), most - width);
    field = {((std::uint64_t{1} << length) - 1) << start, start - width};
    bits &= ~field.mask;
    width += length;
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::uint64_t key = static_cast<std::uint64_t>(keys[i]) - least;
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

// A wider digit saves passes, and pays for its counts while there are about as many keys.
int widest_digit(std::size_t keys) {
  return std::clamp(static_cast<int>(std::bit_width(keys)), 6, 16);
}

/// Writes `position_at(0)`, `position_at(1)` ... to `order`, by rising digit. Each value of a digit
/// has one of `places`.
template <class PositionAt>
void order_by_digit(std::span<const std::uint16_t> digits, std::span<std::uint32_t> places,
                    PositionAt position_at, std::uint32_t* order) {
  std::fill(places.begin(), places.end(), 0U);
  for (const std::uint16_t digit : digits) ++places[digit];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  // Scattered stores would wait for their memory one by one.
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i + ahead < digits.size()) hwy::Prefetch(&order[places[digits[position_at(i + ahead)]]]);
    const std::uint32_t position = position_at(i);
    order[places[digits[position]]++] = position;
  }
}

}  // namespace

HWY_EXPORT(differing_key_bits);
HWY_EXPORT(cut_key_digits);

std::span<const std::uint32_t> RadixSorter::order_of(std::span<const std::int64_t> keys) {
  const std::size_t count = keys.size();
  if (digits_.size() < count) {
    digits_.resize(count);
    order_.resize(count);
    spare_.resize(count);
    places_.resize(std::size_t{1} << widest_digit(count));
  }
  if (std::is_sorted(keys.begin(), keys.end())) {
    std::iota(order_.data(), order_.data() + count, 0U);
    return {order_.data(), count};
  }

  std::uint64_t least = 0;
  std::uint64_t bits = HWY_DYNAMIC_DISPATCH(differing_key_bits)(keys, least);
  if (bits >> 63 != 0) {
    // Measured from the least, keys on both sides of zero do not differ in all their high bits.
    least = static_cast<std::uint64_t>(*std::min_element(keys.begin(), keys.end()));
    bits = HWY_DYNAMIC_DISPATCH(differing_key_bits)(keys, least);
  }
  const auto sort_by_next_digit = [&](auto position_at) {
    const int width = HWY_DYNAMIC_DISPATCH(cut_key_digits)(keys, least, bits, widest_digit(count),
                                                           digits_.data());
    order_by_digit({digits_.data(), count}, {places_.data(), std::size_t{1} << width}, position_at,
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
