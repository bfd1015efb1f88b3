// Deflate for rows of pixels. A general compressor hashes every byte, though a useful match nearly
// always spans a whole pixel. This hashes each pixel once, and grows what it finds byte by byte in
// both directions.

#include "pipeline/picture/deflate/pixel_deflate.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "pipeline/picture/deflate/deflate_blocks.hpp"

namespace asset {
namespace {

std::uint64_t eight_bytes(const std::uint8_t* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

std::uint32_t equal_bytes(const std::uint8_t* a, const std::uint8_t* b, std::uint32_t most) {
  std::uint32_t count = 0;
  for (; count + 8 <= most; count += 8) {
    if (const std::uint64_t difference = eight_bytes(a + count) ^ eight_bytes(b + count))
      return count + std::countr_zero(difference) / 8;
  }
  while (count < most && a[count] == b[count]) ++count;
  return count;
}

struct Copy {
  std::uint32_t length = 0;
  std::uint32_t distance = 0;
};

/// Whether a match is cheaper than its literals, by the codes of the previous block.
class CopyPrices {
 public:
  CopyPrices() {
    bits_.literals_and_lengths.fill(7);
    bits_.distances.fill(4);
  }
  explicit CopyPrices(const PerDeflateSymbol<std::uint8_t>& code_bits) : bits_(code_bits) {
    constexpr std::uint8_t unused = 0, rare = 13;
    std::replace(bits_.literals_and_lengths.begin(), bits_.literals_and_lengths.end(), unused,
                 rare);
    std::replace(bits_.distances.begin(), bits_.distances.end(), unused, rare);
  }

  [[nodiscard]] bool pays(Copy copy, const std::uint8_t* bytes) const {
    constexpr std::uint32_t longest_in_doubt = 12;
    if (copy.length > longest_in_doubt) return true;
    const auto length = DeflateSymbol::of_length(copy.length);
    const auto distance = DeflateSymbol::of_distance(copy.distance);
    std::uint32_t as_literals = 0;
    for (const std::uint8_t literal : std::span(bytes, copy.length))
      as_literals += bits_.literals_and_lengths[literal];
    return as_literals > bits_.literals_and_lengths[length.number] + length.extra_bits +
                             bits_.distances[distance.number] + distance.extra_bits;
  }

 private:
  PerDeflateSymbol<std::uint8_t> bits_;
};

/// Where pixels were seen, by hash. Positions wrap at 16 bits: a stale one only fails to match.
class SeenPixels {
 public:
  struct Places {
    std::uint16_t of_pixel;
    std::uint16_t of_pair;  ///< The pixel and the next.
  };

  /// Returns the latest positions, and replaces them with `at`.
  Places exchange(std::uint64_t pixel, std::uint64_t pair, std::uint32_t at) {
    const auto place = static_cast<std::uint16_t>(at);
    const Places latest{std::exchange(pixels_[slot_of(pixel, pixel_bits)], place),
                        std::exchange(pairs_[slot_of(pair, pair_bits)], place)};
    earlier_pairs_[place / 2 % chain_slots] = latest.of_pair;
    return latest;
  }
  [[nodiscard]] std::uint16_t pair_before(std::uint16_t place) const {
    return earlier_pairs_[place / 2 % chain_slots];
  }

 private:
  // A pixel that loses its slot is forgotten, but a pair stays in its chain.
  static constexpr int pixel_bits = 16;
  static constexpr int pair_bits = 14;
  static constexpr std::size_t chain_slots = DeflateStep::farthest / 2;
  static std::size_t slot_of(std::uint64_t key, int bits) {
    return key * 0x9E3779B97F4A7C15 >> (64 - bits);
  }

  std::array<std::uint16_t, 1 << pixel_bits> pixels_{};
  std::array<std::uint16_t, 1 << pair_bits> pairs_{};
  std::array<std::uint16_t, chain_slots> earlier_pairs_{};
};

template <std::uint32_t PixelBytes>
class PixelDeflater {
 public:
  PixelDeflater(std::span<const std::uint8_t> bytes, int tries)
      : bytes_(bytes.data()), size_(static_cast<std::uint32_t>(bytes.size())), tries_(tries) {}

  Bytes run(std::uint32_t row_bytes, bool ends_stream) && {
    const std::uint32_t readable = std::max(size_, 8U) - 8;
    for (std::uint32_t row = 0; row < size_; row += row_bytes)
      scan(row + 1, std::min(row + row_bytes, readable));
    steps_.push_back({size_ - covered_});
    blocks_.add(bytes_ + block_start_, steps_, ends_stream);
    return std::move(blocks_).finish();
  }

 private:
  static constexpr std::uint64_t pixel_mask = UINT64_MAX >> (64 - 8 * PixelBytes);
  static constexpr std::uint64_t pair_mask = UINT64_MAX >> (64 - 16 * PixelBytes);

  void scan(std::uint32_t at, std::uint32_t end) {
    if (at >= end) return;
    for (std::uint64_t before = ~eight_bytes(bytes_ + at); at < end; at += PixelBytes) {
      const std::uint64_t pair = eight_bytes(bytes_ + at) & pair_mask;
      // In a run of one colour, only the ends are worth hashing.
      const bool in_run = pair == before;
      before = pair;
      if (in_run && at < covered_) continue;
      const SeenPixels::Places seen = seen_->exchange(pair & pixel_mask, pair, at);
      if (at + 1 < covered_) continue;
      const std::uint32_t nearest = in_run ? PixelBytes : distance_to(seen.of_pixel, at);
      if (nearest - 1 < DeflateStep::farthest &&
          ((eight_bytes(bytes_ + at - nearest) ^ pair) & pixel_mask) == 0)
        offer(best_copy(at, nearest, seen.of_pair), at);
    }
  }

  static std::uint32_t distance_to(std::uint16_t place, std::uint32_t at) {
    return static_cast<std::uint16_t>(at - place);
  }

  [[nodiscard]] Copy best_copy(std::uint32_t at, std::uint32_t nearest, std::uint16_t place) const {
    const std::uint8_t* const here = bytes_ + at;
    const std::uint32_t most = std::min(DeflateStep::longest, size_ - at);
    Copy best{equal_bytes(here, here - nearest, most), nearest};
    std::uint32_t nearer = 0;
    for (int left = tries_; left > 0 && best.length < most; --left) {
      const std::uint32_t distance = distance_to(place, at);
      if (distance <= nearer || distance > DeflateStep::farthest) break;
      nearer = distance;
      place = seen_->pair_before(place);
      const std::uint8_t* const last_four = here + best.length - 3;
      if (std::memcmp(last_four, last_four - distance, 4) != 0) continue;
      // Each doubling of the distance costs a bit, and each byte more saves about three.
      const auto worth = [](Copy copy) {
        return 3 * static_cast<int>(copy.length) - static_cast<int>(std::bit_width(copy.distance));
      };
      const Copy other{equal_bytes(here, here - distance, most), distance};
      if (other.length >= PixelBytes && worth(other) > worth(best)) best = other;
    }
    return best;
  }

  void offer(Copy copy, std::uint32_t start) {
    // The last copy often takes a pixel's first byte by chance.
    if (start < covered_) {
      ++start;
      if (--copy.length < DeflateStep::shortest) return;
    }
    for (const std::uint32_t least = std::max(copy.distance, covered_);
         start > least && bytes_[start - 1] == bytes_[start - 1 - copy.distance]; --start)
      copy.length = std::min(copy.length + 1, DeflateStep::longest);
    if (start == covered_ && absorbs_last_copy(copy)) {
      steps_.back().length += static_cast<std::uint16_t>(copy.length);
      steps_.back().distance = static_cast<std::uint16_t>(copy.distance);
    } else if (prices_.pays(copy, bytes_ + start)) {
      steps_.push_back({start - covered_, static_cast<std::uint16_t>(copy.length),
                        static_cast<std::uint16_t>(copy.distance)});
      symbols_left_ -= start - covered_ + 2;
    } else {
      return;
    }
    covered_ = start + copy.length;
    if (symbols_left_ < 0) end_block();
  }

  // This gains what lazy matching does, with no second search.
  [[nodiscard]] bool absorbs_last_copy(Copy copy) const {
    if (steps_.empty()) return false;
    const std::uint32_t length = steps_.back().length;
    const std::uint32_t start = covered_ - length;
    return length + copy.length <= DeflateStep::longest && start >= copy.distance &&
           equal_bytes(bytes_ + start, bytes_ + start - copy.distance, length) == length;
  }

  void end_block() {
    prices_ = CopyPrices(blocks_.add(bytes_ + block_start_, steps_, false));
    steps_.clear();
    block_start_ = covered_;
    symbols_left_ = 32'000;
  }

  const std::uint8_t* bytes_;
  std::uint32_t size_;
  int tries_;
  std::unique_ptr<SeenPixels> seen_ = std::make_unique<SeenPixels>();
  CopyPrices prices_;
  DeflateBlocks blocks_;
  std::vector<DeflateStep> steps_;  // For the current block.
  std::uint32_t block_start_ = 0;
  std::uint32_t covered_ = 0;  // Where the steps end.
  std::int64_t symbols_left_ =
      8000;  // The first block is short, since its code lengths are estimates.
};

}  // namespace

Bytes deflate_pixels(const FilteredRows& rows, int tries, bool ends_stream) {
  const auto row_bytes = static_cast<std::uint32_t>(rows.row_bytes);
  return rows.pixel_bytes == 3 ? PixelDeflater<3>(rows.bytes, tries).run(row_bytes, ends_stream)
                               : PixelDeflater<4>(rows.bytes, tries).run(row_bytes, ends_stream);
}

}  // namespace asset
