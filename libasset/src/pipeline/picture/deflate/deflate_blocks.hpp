#pragma once

#include <array>
#include <asset/core/file_reader.hpp>
#include <bit>
#include <cstdint>
#include <span>

namespace asset {

/// Some literal bytes, and then a copy of earlier ones.
struct DeflateStep {
  static constexpr std::uint32_t shortest = 3;
  static constexpr std::uint32_t longest = 258;
  static constexpr std::uint32_t farthest = 32768;

  std::uint32_t literals = 0;
  std::uint16_t length = 0;  ///< 0 copies nothing.
  std::uint16_t distance = 0;
};

/// A length or a distance as RFC 1951 writes it: a symbol, and the low bits as they are.
struct DeflateSymbol {
  std::uint32_t number;
  std::uint32_t extra_bits;

  static constexpr DeflateSymbol of_length(std::uint32_t length) {
    if (length == DeflateStep::longest) return {285, 0};
    const std::uint32_t extra = std::bit_width((length - 3) | 4) - 3;
    return {257 + 4 * extra + ((length - 3) >> extra), extra};
  }
  static constexpr DeflateSymbol of_distance(std::uint32_t distance) {
    const std::uint32_t extra = std::bit_width((distance - 1) | 2) - 2;
    return {2 * extra + ((distance - 1) >> extra), extra};
  }
};

/// A number for each symbol of a block's two alphabets.
template <class T>
struct PerDeflateSymbol {
  std::array<T, 286> literals_and_lengths{};
  std::array<T, 30> distances{};
};

/// The order in which a block's header gives the lengths of its own code.
inline constexpr std::array deflate_header_order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                 11, 4,  12, 3, 13, 2, 14, 1, 15};

/// Pads a stream of `bit_count` bits to a whole byte, so that another can follow.
void append_empty_block(Bytes& stream, std::size_t bit_count);

/// Writes a raw deflate stream, as blocks that each have their own Huffman codes.
class DeflateBlocks {
 public:
  /// `steps` start at `bytes`. Returns the bits of each symbol's code, and 0 for one not used.
  PerDeflateSymbol<std::uint8_t> add(const std::uint8_t* bytes, std::span<const DeflateStep> steps,
                                     bool ends_stream);
  /// Unless the stream has ended, another can be appended to these bytes.
  [[nodiscard]] Bytes finish() &&;

 private:
  Bytes stream_;
  std::size_t bit_count_ = 0;
  bool has_ended_ = false;
};

}  // namespace asset
