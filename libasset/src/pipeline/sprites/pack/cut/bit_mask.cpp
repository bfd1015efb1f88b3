#include "pipeline/sprites/pack/cut/bit_mask.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pipeline/sprites/pack/cut/cut_rules.hpp"

namespace asset {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// The words of a row that the columns of a rectangle touch.
struct WordRange {
  explicit WordRange(const Rect& area)
      : first(area.x / 64),
        last((area.right() - 1) / 64),
        first_bits(all_bits << area.x % 64),
        last_bits(all_bits >> (63 - (area.right() - 1) % 64)) {}

  [[nodiscard]] std::uint64_t bits_of(std::int32_t word) const {
    return (word == first ? first_bits : all_bits) & (word == last ? last_bits : all_bits);
  }

  std::int32_t first, last;
  std::uint64_t first_bits, last_bits;
};

struct Run {
  std::int32_t start = 0, length = 0;
};

// Requires that the last bit is set.
Run longest_clear_run(std::span<const std::uint64_t> words) {
  Run longest;
  std::int32_t start = 0, at = 0;
  std::uint64_t carry = 1;
  for (const std::uint64_t word : words) {
    for (std::uint64_t edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
      const int bit = std::countr_zero(edges);
      if ((word >> bit & 1) == 0) {
        start = at + bit;
      } else if (at + bit - start > longest.length) {
        longest = {start, at + bit - start};
      }
    }
    carry = word >> 63;
    at += 64;
  }
  return longest;
}

}  // namespace

BitMask::BitMask(Size size)
    : size_(size), stride_(size.width / 64 + 2), words_(stride_ * size.height) {}

void BitMask::set_flags(std::int32_t x, std::int32_t y, std::span<const std::uint8_t> flags) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t* word = row(y) + x / 64;
  const int shift = x % 64;
  for (; !flags.empty(); ++word) {
    std::uint64_t bits = 0;
    int count = 0;
    for (; count < 64 && flags.size() >= 8; count += 8, flags = flags.subspan(8)) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, flags.data(), sizeof eight);
      // The product gathers the low bit of each byte in its top byte.
      bits |= (eight * 0x0102040810204080 >> 56) << count;
    }
    for (; count < 64 && !flags.empty(); ++count, flags = flags.subspan(1))
      bits |= std::uint64_t{flags.front()} << count;
    word[0] |= bits << shift;
    word[1] |= bits >> 1 >> (63 - shift);
  }
}

void BitMask::set(const Rect& area) {
  const WordRange range(area);
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    for (std::int32_t i = range.first; i <= range.last; ++i) row(y)[i] |= range.bits_of(i);
  }
}

Rect BitMask::bounds_in_row(const Rect& area, std::int32_t y) const {
  const WordRange range(area);
  const auto word = [&, words = row(y)](std::int32_t i) { return words[i] & range.bits_of(i); };
  std::int32_t first = range.first, last = range.last;
  while (word(first) == 0) {
    if (++first > last) return {};
  }
  while (word(last) == 0) --last;
  const std::int32_t left = 64 * first + std::countr_zero(word(first));
  return {left, y, 64 * last + 64 - std::countl_zero(word(last)) - left, 1};
}

Rect BitMask::bounds_in(const Rect& area) const {
  if (area.empty()) return {};
  Extent extent;
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    if (const Rect line = bounds_in_row(area, y); !line.empty()) extent.add(line);
  }
  return extent.rect();
}

void BitMask::row_bounds(const Rect& area, std::vector<Rect>& lines) const {
  lines.clear();
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    if (const Rect line = bounds_in_row(area, y); !line.empty()) lines.push_back(line);
  }
}

void BitMask::column_bounds(const Rect& area, std::vector<Rect>& lines) const {
  const WordRange range(area);
  lines.assign(area.width, {});
  for (std::int32_t i = range.first; i <= range.last; ++i) {
    const auto for_first_bits = [&](std::int32_t y, std::int32_t end, std::int32_t step, auto see) {
      for (std::uint64_t unseen = range.bits_of(i); y != end && unseen != 0; y += step) {
        for (std::uint64_t found = row(y)[i] & unseen; found != 0; found &= found - 1)
          see(64 * i + std::countr_zero(found), y);
        unseen &= ~row(y)[i];
      }
    };
    for_first_bits(area.y, area.bottom(), 1, [&](std::int32_t x, std::int32_t y) {
      lines[x - area.x] = {x, y, 1, 1};
    });
    for_first_bits(area.bottom() - 1, area.y - 1, -1, [&](std::int32_t x, std::int32_t y) {
      lines[x - area.x].height = y + 1 - lines[x - area.x].y;
    });
  }
  std::erase_if(lines, [](const Rect& line) { return line.width == 0; });
}

Rect BitMask::large_clear_rect(const Rect& area) const {
  constexpr std::int32_t max_bands = 16;
  const WordRange range(area);
  const std::int32_t band_rows = (area.height + max_bands - 1) / max_bands;
  const std::int32_t band_count = (area.height + band_rows - 1) / band_rows;
  // Each band ends in a word of set bits. One more row holds the union of several bands.
  const std::size_t width = range.last - range.first + 2;
  std::vector<std::uint64_t> bands(width * (band_count + 1));
  for (std::int32_t y = 0; y < area.height; ++y) {
    std::uint64_t* band = &bands[y / band_rows * width];
    for (std::int32_t i = range.first; i <= range.last; ++i)
      band[i - range.first] |= row(area.y + y)[i] | ~range.bits_of(i);
    band[width - 1] = all_bits;
  }
  const std::span<std::uint64_t> both = std::span(bands).last(width);
  Rect best;
  for (std::int32_t first = 0; first < band_count; ++first) {
    const std::int32_t top = first * band_rows;
    std::ranges::fill(both, 0);
    for (std::int32_t last = first; last < band_count; ++last) {
      for (std::size_t i = 0; i < width; ++i) both[i] |= bands[last * width + i];
      const Run run = longest_clear_run(both);
      if (Size{run.length, area.height - top}.area() <= best.size().area()) break;
      const Size size{run.length, std::min((last + 1) * band_rows, area.height) - top};
      if (size.area() > best.size().area())
        best = rect_at({64 * range.first + run.start, area.y + top}, size);
    }
  }
  if (best.empty()) return {};
  for (; best.y > area.y && bounds_in_row(best, best.y - 1).empty(); --best.y) ++best.height;
  while (best.bottom() < area.bottom() && bounds_in_row(best, best.bottom()).empty()) ++best.height;
  return best;
}

}  // namespace asset
