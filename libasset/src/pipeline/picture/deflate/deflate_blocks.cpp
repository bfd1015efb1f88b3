#include "pipeline/picture/deflate/deflate_blocks.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace asset {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t end_of_block = 256;

/// Up to 56 bits may be put between two flushes, and a flush writes 8 bytes.
class BitSink {
 public:
  BitSink(std::byte* start, std::size_t position)
      : start_(start),
        out_(start + position / 8),
        held_(std::to_integer<std::uint64_t>(*out_)),
        count_(position % 8) {}

  void put(std::uint64_t bits, std::uint64_t count) {
    held_ |= bits << count_;
    count_ += count;
  }
  void flush() {
    std::memcpy(out_, &held_, sizeof held_);
    out_ += count_ / 8;
    held_ >>= count_ & 56;
    count_ %= 8;
  }
  [[nodiscard]] std::size_t position() const { return 8 * (out_ - start_) + count_; }

 private:
  std::byte* start_;
  std::byte* out_;
  std::uint64_t held_;
  std::uint64_t count_;
};

// Huffman's method, with a queue of leaves and one of the nodes made so far. `weights` must be
// ascending.
std::vector<std::uint32_t> leaf_depths(std::vector<std::uint32_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::uint32_t> parents(2 * leaves - 1);
  for (std::size_t leaf = 0, node = leaves; weights.size() < parents.size();) {
    std::uint32_t sum = 0;
    for (int child = 0; child < 2; ++child) {
      const bool is_leaf =
          leaf < leaves && (node == weights.size() || weights[leaf] <= weights[node]);
      const std::size_t lightest = is_leaf ? leaf++ : node++;
      parents[lightest] = static_cast<std::uint32_t>(weights.size());
      sum += weights[lightest];
    }
    weights.push_back(sum);
  }
  std::vector<std::uint32_t> depths(parents.size());
  for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

void choose_code_lengths(std::span<const std::uint32_t> counts, std::uint32_t max_bits,
                         std::span<std::uint8_t> lengths) {
  std::vector<std::uint64_t> used;  // A count, with its symbol in the low bits.
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] != 0) used.push_back(std::uint64_t{counts[symbol]} << 16 | symbol);
  }
  // Some decoders refuse a code that is not complete.
  for (std::size_t symbol = 0; used.size() < 2; ++symbol) {
    if (counts[symbol] == 0) used.push_back(symbol);
  }
  std::sort(used.begin(), used.end());
  // Raises the weights of the rarest symbols until the tree is shallow enough.
  for (std::uint32_t least = 1;; least *= 2) {
    std::vector<std::uint32_t> weights(used.size());
    for (std::size_t i = 0; i < used.size(); ++i)
      weights[i] = std::max(least, static_cast<std::uint32_t>(used[i] >> 16));
    const std::vector<std::uint32_t> depths = leaf_depths(std::move(weights));
    if (depths.front() > max_bits) continue;
    for (std::size_t i = 0; i < used.size(); ++i)
      lengths[used[i] & 0xFFFF] = static_cast<std::uint8_t>(depths[i]);
    return;
  }
}

/// The canonical codes of these lengths, reversed, since they are stored from their top bit.
template <std::size_t Count>
std::array<std::uint16_t, Count> codes_of(const std::array<std::uint8_t, Count>& lengths) {
  std::array<std::uint32_t, 17> next{};  // By length, in the top bits of 16.
  for (const std::uint8_t length : lengths) next[length + 1] += length == 0 ? 0 : 0x10000 >> length;
  for (std::size_t length = 1; length < next.size(); ++length) next[length] += next[length - 1];
  std::array<std::uint16_t, Count> codes{};
  for (std::size_t symbol = 0; symbol < Count; ++symbol) {
    if (lengths[symbol] == 0) continue;
    std::uint32_t code = next[lengths[symbol]];
    next[lengths[symbol]] += 0x10000 >> lengths[symbol];
    code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
    code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
    code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
    codes[symbol] = static_cast<std::uint16_t>(code << 8 | code >> 8);
  }
  return codes;
}

struct HeaderItem {
  std::uint32_t symbol;
  std::size_t extra = 0;
  std::uint32_t extra_bits = 0;
};

std::vector<HeaderItem> with_runs_folded(std::span<const std::uint8_t> lengths) {
  std::vector<HeaderItem> items;
  for (std::size_t at = 0, run = 0; at < lengths.size(); at += run) {
    const std::uint8_t length = lengths[at];
    const bool repeats = at > 0 && lengths[at - 1] == length;
    const std::size_t most = std::min<std::size_t>(lengths.size() - at, length == 0 ? 138 : 6);
    for (run = 1; run < most && lengths[at + run] == length;) ++run;
    if (run < 3 || (length != 0 && !repeats)) run = 1;
    items.push_back(run == 1      ? HeaderItem{length}
                    : length != 0 ? HeaderItem{16, run - 3, 2}
                    : run < 11    ? HeaderItem{17, run - 3, 3}
                                  : HeaderItem{18, run - 11, 7});
  }
  return items;
}

void put_code_lengths(const PerDeflateSymbol<std::uint8_t>& lengths, BitSink& sink) {
  std::vector<std::uint8_t> all(lengths.literals_and_lengths.begin(),
                                lengths.literals_and_lengths.end());
  all.insert(all.end(), lengths.distances.begin(), lengths.distances.end());
  const std::vector<HeaderItem> items = with_runs_folded(all);
  std::array<std::uint32_t, deflate_header_order.size()> counts{};
  for (const HeaderItem& item : items) ++counts[item.symbol];
  std::array<std::uint8_t, counts.size()> item_lengths{};
  choose_code_lengths(counts, 7, item_lengths);
  const auto item_codes = codes_of(item_lengths);

  sink.put(lengths.literals_and_lengths.size() - 257, 5);
  sink.put(lengths.distances.size() - 1, 5);
  sink.put(counts.size() - 4, 4);
  for (const int symbol : deflate_header_order) {
    sink.put(item_lengths[symbol], 3);
    sink.flush();
  }
  for (const HeaderItem& item : items) {
    sink.put(item_codes[item.symbol], item_lengths[item.symbol]);
    sink.put(item.extra, item.extra_bits);
    sink.flush();
  }
}

PerDeflateSymbol<std::uint32_t> count_symbols(const std::uint8_t* bytes,
                                              std::span<const DeflateStep> steps) {
  PerDeflateSymbol<std::uint32_t> counts;
  for (const DeflateStep step : steps) {
    for (const std::uint8_t literal : std::span(bytes, step.literals))
      ++counts.literals_and_lengths[literal];
    bytes += step.literals + step.length;
    if (step.length == 0) continue;
    ++counts.literals_and_lengths[DeflateSymbol::of_length(step.length).number];
    ++counts.distances[DeflateSymbol::of_distance(step.distance).number];
  }
  ++counts.literals_and_lengths[end_of_block];
  return counts;
}

// The sink is a copy, so that it stays in registers.
BitSink put_steps(const std::uint8_t* bytes, std::span<const DeflateStep> steps,
                  const PerDeflateSymbol<std::uint8_t>& lengths, BitSink sink) {
  const auto codes = codes_of(lengths.literals_and_lengths);
  const auto distance_codes = codes_of(lengths.distances);
  const auto put = [&](std::uint32_t symbol) {
    sink.put(codes[symbol], lengths.literals_and_lengths[symbol]);
  };
  const auto put_extra = [&](std::uint32_t value, DeflateSymbol symbol) {
    sink.put(value & ((1U << symbol.extra_bits) - 1), symbol.extra_bits);
  };
  for (const DeflateStep step : steps) {
    const std::uint8_t* const end = bytes + step.literals;
    for (; end - bytes >= 3; bytes += 3) {
      for (int i = 0; i < 3; ++i) put(bytes[i]);
      sink.flush();
    }
    for (; bytes < end; ++bytes) put(*bytes);
    sink.flush();
    bytes += step.length;
    if (step.length == 0) continue;
    const auto length = DeflateSymbol::of_length(step.length);
    const auto distance = DeflateSymbol::of_distance(step.distance);
    put(length.number);
    put_extra(step.length - DeflateStep::shortest, length);
    sink.put(distance_codes[distance.number], lengths.distances[distance.number]);
    put_extra(step.distance - 1U, distance);
    sink.flush();
  }
  put(end_of_block);
  sink.flush();
  return sink;
}

std::size_t max_block_bytes(const PerDeflateSymbol<std::uint32_t>& counts,
                            const PerDeflateSymbol<std::uint8_t>& lengths) {
  constexpr std::size_t header_and_slack = 512, max_bits_after_length = 5 + 15 + 13;
  std::size_t bits = 0;
  for (std::size_t symbol = 0; symbol < counts.literals_and_lengths.size(); ++symbol) {
    bits += counts.literals_and_lengths[symbol] *
            (lengths.literals_and_lengths[symbol] + (symbol > 256 ? max_bits_after_length : 0));
  }
  return header_and_slack + bits / 8;
}

}  // namespace

PerDeflateSymbol<std::uint8_t> DeflateBlocks::add(const std::uint8_t* bytes,
                                                  std::span<const DeflateStep> steps,
                                                  bool ends_stream) {
  const PerDeflateSymbol<std::uint32_t> counts = count_symbols(bytes, steps);
  PerDeflateSymbol<std::uint8_t> lengths;
  choose_code_lengths(counts.literals_and_lengths, 15, lengths.literals_and_lengths);
  choose_code_lengths(counts.distances, 15, lengths.distances);

  stream_.resize(bit_count_ / 8 + max_block_bytes(counts, lengths));
  BitSink sink(stream_.data(), bit_count_);
  constexpr std::uint64_t has_own_codes = 2;
  sink.put(ends_stream ? 1 : 0, 1);
  sink.put(has_own_codes, 2);
  put_code_lengths(lengths, sink);
  bit_count_ = put_steps(bytes, steps, lengths, sink).position();
  has_ended_ = ends_stream;
  return lengths;
}

Bytes DeflateBlocks::finish() && {
  stream_.resize((bit_count_ + 7) / 8);
  if (!has_ended_) append_empty_block(stream_, bit_count_);
  stream_.shrink_to_fit();
  return std::move(stream_);
}

void append_empty_block(Bytes& stream, std::size_t bit_count) {
  // Three zero bits, padding, and a length of 0 with its complement.
  if (bit_count % 8 != 0) stream.back() &= ~(std::byte{0xFF} << bit_count % 8);
  stream.resize((bit_count + 3 + 7) / 8 + 2);
  stream.insert(stream.end(), 2, std::byte{0xFF});
}

}  // namespace asset
