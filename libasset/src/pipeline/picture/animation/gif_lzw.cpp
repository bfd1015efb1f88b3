#include "pipeline/picture/animation/gif_lzw.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace asset {
namespace {

constexpr int lzw_code_bits = 12;
constexpr std::uint32_t lzw_codes = 1U << lzw_code_bits;

/// The codes of the strings seen so far. A string is the code of all but its last index, and that.
class LzwStrings {
 public:
  /// The string's code. If it has none, gives it `new_code` and returns 0.
  std::uint32_t find_or_add(std::uint32_t prefix, std::uint8_t last, std::uint32_t new_code) {
    const std::uint32_t key = prefix << 8 | last;
    std::size_t slot = key * 0x9E3779B1U >> (32 - slot_bits);
    for (; slots_[slot] != 0; slot = (slot + 1) % (1U << slot_bits)) {
      if (slots_[slot] >> lzw_code_bits == key) return slots_[slot] % lzw_codes;
    }
    slots_[slot] = key << lzw_code_bits | new_code;
    return 0;
  }
  void clear() { std::ranges::fill(slots_, 0); }

 private:
  static constexpr int slot_bits = 14;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1U << slot_bits);
};

Bytes lzw_stream(std::span<const std::uint8_t> indices, int index_bits) {
  const std::uint32_t clear_code = 1U << index_bits;
  const std::uint32_t end_code = clear_code + 1;
  std::uint32_t last_code = end_code;

  Bytes stream;
  std::uint32_t waiting = 0;
  int waiting_bits = 0;
  const auto put = [&](std::uint32_t code) {
    waiting |= code << waiting_bits;
    waiting_bits += static_cast<int>(std::bit_width(last_code));
    for (; waiting_bits >= 8; waiting_bits -= 8, waiting >>= 8) {
      stream.push_back(static_cast<std::byte>(waiting));
    }
  };

  LzwStrings strings;
  put(clear_code);
  std::uint32_t prefix = indices[0];
  for (const std::uint8_t index : indices.subspan(1)) {
    if (const std::uint32_t longer = strings.find_or_add(prefix, index, last_code + 1)) {
      prefix = longer;
      continue;
    }
    put(prefix);
    prefix = index;
    if (++last_code < lzw_codes - 1) continue;
    put(clear_code);
    strings.clear();
    last_code = end_code;
  }
  put(prefix);
  ++last_code;  // A reader widens its codes as if this string too had been given one.
  put(end_code);
  if (waiting_bits > 0) stream.push_back(static_cast<std::byte>(waiting));
  return stream;
}

}  // namespace

void append_gif_lzw(Bytes& file, std::span<const std::uint8_t> indices, int index_bits) {
  file.push_back(static_cast<std::byte>(index_bits));
  const Bytes stream = lzw_stream(indices, index_bits);
  for (std::span rest(stream); !rest.empty();) {
    const auto block = rest.first(std::min<std::size_t>(rest.size(), 255));
    rest = rest.subspan(block.size());
    file.push_back(static_cast<std::byte>(block.size()));
    file.insert(file.end(), block.begin(), block.end());
  }
  file.push_back(std::byte{0});
}

}  // namespace asset
