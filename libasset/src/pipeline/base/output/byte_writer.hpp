#pragma once

#include <asset/core/file_reader.hpp>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/text.hpp"

namespace asset {

/// Appends little-endian fields.
class ByteWriter {
 public:
  ByteWriter& u8(std::uint64_t value) { return little(value, 1); }
  ByteWriter& u16(std::uint64_t value) { return little(value, 2); }
  ByteWriter& u32(std::uint64_t value) { return little(value, 4); }
  ByteWriter& zeros(std::size_t count) {
    bytes_.resize(bytes_.size() + count);
    return *this;
  }
  ByteWriter& raw(std::span<const std::byte> part) {
    bytes_.insert(bytes_.end(), part.begin(), part.end());
    return *this;
  }
  ByteWriter& text(std::string_view part) { return raw(bytes_of(part)); }
  /// Cut, or padded with NULs, to `length`.
  ByteWriter& text(std::string_view part, std::size_t length) {
    return text(part.substr(0, length)).zeros(length - std::min(length, part.size()));
  }

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] Bytes take() { return std::move(bytes_); }

 private:
  ByteWriter& little(std::uint64_t value, int count) {
    for (int i = 0; i < count; ++i) bytes_.push_back(static_cast<std::byte>(value >> 8 * i));
    return *this;
  }

  Bytes bytes_;
};

}  // namespace asset
