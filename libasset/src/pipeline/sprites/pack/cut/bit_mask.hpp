#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// A bit for each texel of an image. Bit 0 of a word is its leftmost texel.
class BitMask {
 public:
  BitMask() = default;
  /// All bits are clear.
  explicit BitMask(Size size);

  [[nodiscard]] Size size() const { return size_; }

  /// Sets the bits of row `y` from `x` on, for each of `flags` that is 1. Requires flags of 0 or 1.
  void set_flags(std::int32_t x, std::int32_t y, std::span<const std::uint8_t> flags);
  void set(const Rect& area);

  /// The bounds of the set bits within `area`; empty if there are none.
  [[nodiscard]] Rect bounds_in(const Rect& area) const;
  /// Replaces `lines` with the bounds of the set bits of each row of `area` that has any.
  void row_bounds(const Rect& area, std::vector<Rect>& lines) const;
  /// The same for each column.
  void column_bounds(const Rect& area, std::vector<Rect>& lines) const;
  /// A large rectangle of clear bits within `area`. It is the largest only if `area` has few rows,
  /// since rows are tried in bands.
  [[nodiscard]] Rect large_clear_rect(const Rect& area) const;

 private:
  [[nodiscard]] const std::uint64_t* row(std::int32_t y) const { return &words_[y * stride_]; }
  [[nodiscard]] std::uint64_t* row(std::int32_t y) { return &words_[y * stride_]; }
  [[nodiscard]] Rect bounds_in_row(const Rect& area, std::int32_t y) const;

  Size size_;
  std::size_t stride_ = 0;  // In words.
  std::vector<std::uint64_t> words_;
};

}  // namespace asset
