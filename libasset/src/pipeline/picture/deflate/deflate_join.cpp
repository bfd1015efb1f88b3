// libdeflate always marks its last block as final, and does not say where that block lies. This
// walks the codes of RFC 1951 to find it, without producing the bytes that they stand for. The
// streams come from libdeflate, so they are trusted to be valid.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "pipeline/picture/deflate/deflate.hpp"
#include "pipeline/picture/deflate/deflate_blocks.hpp"

namespace asset {
namespace {

static_assert(std::endian::native == std::endian::little);

class BitCursor {
 public:
  explicit BitCursor(const Bytes& stream) : stream_(stream) {}

  /// At least the next 56 bits; zeros past the end.
  [[nodiscard]] std::uint64_t peek() const {
    std::uint64_t word = 0;
    const std::size_t byte = position / 8;
    if (byte + 8 <= stream_.size()) {
      std::memcpy(&word, stream_.data() + byte, 8);
    } else if (byte < stream_.size()) {
      std::memcpy(&word, stream_.data() + byte, stream_.size() - byte);
    }
    return word >> position % 8;
  }
  unsigned take(unsigned count) {
    const auto bits = static_cast<unsigned>(peek() & ((1U << count) - 1));
    position += count;
    return bits;
  }

  std::size_t position = 0;

 private:
  std::span<const std::byte> stream_;
};

// Maps the next bits of a stream to `entry(symbol, code length)`.
class CodeTable {
 public:
  template <class Entry>
  void build(std::span<const std::uint8_t> lengths, Entry entry) {
    const unsigned longest = *std::max_element(lengths.begin(), lengths.end());
    entries_.resize(std::size_t{1} << longest);
    unsigned reversed_code = 0;
    for (unsigned length = 1; length <= longest; ++length) {
      const std::size_t half = std::size_t{1} << (length - 1);
      std::copy_n(entries_.data(), half, entries_.data() + half);
      for (unsigned symbol = 0; symbol < lengths.size(); ++symbol) {
        if (lengths[symbol] != length) continue;
        entries_[reversed_code] = static_cast<std::uint8_t>(entry(symbol, length));
        // Codes are stored from their top bit, so this counts up with the bits reversed.
        auto bit = static_cast<unsigned>(half);
        for (; (reversed_code & bit) != 0; bit >>= 1) reversed_code ^= bit;
        reversed_code |= bit;
      }
    }
  }
  [[nodiscard]] unsigned operator[](std::uint64_t bits) const {
    return entries_[bits & (entries_.size() - 1)];
  }

 private:
  std::vector<std::uint8_t> entries_;
};

struct CodeLengths {
  std::vector<std::uint8_t> all;
  std::size_t literal_count = 0;  ///< The rest are those of distances.
};

CodeLengths fixed_code_lengths() {
  CodeLengths lengths{std::vector<std::uint8_t>(288 + 32, 8), 288};
  std::fill(&lengths.all[144], &lengths.all[256], 9);
  std::fill(&lengths.all[256], &lengths.all[280], 7);
  std::fill_n(&lengths.all[288], 32, 5);
  return lengths;
}

CodeLengths read_code_lengths(BitCursor& bits) {
  CodeLengths lengths{{}, bits.take(5) + 257U};
  const std::size_t total = lengths.literal_count + bits.take(5) + 1;
  std::array<std::uint8_t, deflate_header_order.size()> header{};
  for (unsigned i = 0, count = bits.take(4) + 4; i < count; ++i) {
    header[deflate_header_order[i]] = static_cast<std::uint8_t>(bits.take(3));
  }
  CodeTable table;
  table.build(header, [](unsigned symbol, unsigned length) { return symbol << 3 | length; });
  while (lengths.all.size() < total) {
    const unsigned entry = table[bits.peek()];
    const unsigned symbol = entry >> 3;
    bits.position += entry & 7;
    const unsigned count = symbol < 16    ? 1
                           : symbol == 16 ? 3 + bits.take(2)
                           : symbol == 17 ? 3 + bits.take(3)
                                          : 11 + bits.take(7);
    const unsigned value = symbol < 16 ? symbol : symbol == 16 ? lengths.all.back() : 0;
    lengths.all.insert(lengths.all.end(), count, static_cast<std::uint8_t>(value));
  }
  return lengths;
}

// Leaves `bits` after the block's end code.
void skip_symbols(BitCursor& bits, const CodeLengths& lengths) {
  constexpr unsigned width_mask = 63, is_match = 64, is_end = 128;
  CodeTable literals;
  CodeTable distances;
  literals.build(std::span(lengths.all).first(lengths.literal_count),
                 [](unsigned symbol, unsigned length) {
                   const unsigned extra = symbol < 265 || symbol >= 285 ? 0 : (symbol - 261) / 4;
                   return length + extra + (symbol > 256 ? is_match : symbol == 256 ? is_end : 0);
                 });
  distances.build(
      std::span(lengths.all).subspan(lengths.literal_count),
      [](unsigned symbol, unsigned length) { return length + (symbol < 2 ? 0 : symbol / 2 - 1); });
  for (;;) {
    // One peek serves two literals of at most 15 bits and a length of at most 20.
    std::uint64_t word = bits.peek();
    unsigned entry = 0;
    for (int i = 0; i < 3 && entry < is_match; ++i) {
      entry = literals[word];
      word >>= entry & width_mask;
      bits.position += entry & width_mask;
    }
    if (entry >= is_end) return;
    if (entry >= is_match) bits.position += distances[bits.peek()];
  }
}

void skip_block_body(BitCursor& bits) {
  const unsigned type = bits.take(2);
  if (type == 0) {
    bits.position = (bits.position + 7) / 8 * 8;
    const std::size_t length = bits.take(16);
    bits.position += 16 + 8 * length;
  } else {
    skip_symbols(bits, type == 1 ? fixed_code_lengths() : read_code_lengths(bits));
  }
}

}  // namespace

void keep_deflate_open(Bytes& stream) {
  BitCursor bits(stream);
  std::size_t final_flag = 0;
  for (bool is_final = false; !is_final;) {
    final_flag = bits.position;
    is_final = bits.take(1) != 0;
    skip_block_body(bits);
  }
  stream[final_flag / 8] ^= std::byte{1} << final_flag % 8;
  append_empty_block(stream, bits.position);
}

}  // namespace asset
