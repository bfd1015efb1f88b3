#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace asset {

/// Reads fields from untrusted bytes. A read past the end returns zeros and sets `overran`, so a
/// parser checks once after a group of reads.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes, std::uint64_t offset = 0) : bytes_(bytes) {
    skip(offset);
  }

  [[nodiscard]] bool overran() const { return overran_; }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t remaining() const { return bytes_.size() - offset_; }

  /// The next `count` bytes; none when fewer are left.
  std::span<const std::byte> take(std::uint64_t count) {
    if (overran_ || count > remaining()) {
      overran_ = true;
      return {};
    }
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
  }
  void skip(std::uint64_t count) { take(count); }

  template <class Integer>
  [[nodiscard]] Integer little() {
    std::uint64_t value = 0;
    int shift = 0;
    for (const std::byte byte : take(sizeof(Integer))) {
      value |= std::to_integer<std::uint64_t>(byte) << shift;
      shift += 8;
    }
    return static_cast<Integer>(value);
  }

  template <class Integer>
  [[nodiscard]] Integer big() {
    std::uint64_t value = 0;
    for (const std::byte byte : take(sizeof(Integer))) {
      value = value << 8 | std::to_integer<std::uint64_t>(byte);
    }
    return static_cast<Integer>(value);
  }

 private:
  std::span<const std::byte> bytes_;
  std::size_t offset_ = 0;
  bool overran_ = false;
};

}  // namespace asset
