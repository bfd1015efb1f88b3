#pragma once

#include <asset/core/color.hpp>
#include <asset/core/geometry.hpp>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// Pixels row by row from the top left, with no gap between rows.
class Image {
 public:
  Image() = default;
  /// Transparent black. Requires sides that are not negative.
  explicit Image(Size size) : size_(size), pixels_(static_cast<std::size_t>(size.area())) {
    assert(size.width >= 0 && size.height >= 0);
  }
  Image(Size size, Rgba fill) : size_(size), pixels_(static_cast<std::size_t>(size.area()), fill) {}

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] std::int32_t width() const noexcept { return size_.width; }
  [[nodiscard]] std::int32_t height() const noexcept { return size_.height; }
  [[nodiscard]] Rect bounds() const noexcept { return rect_at({}, size_); }

  [[nodiscard]] std::span<Rgba> pixels() noexcept { return {pixels_.data(), pixels_.size()}; }
  [[nodiscard]] std::span<const Rgba> pixels() const noexcept {
    return {pixels_.data(), pixels_.size()};
  }
  [[nodiscard]] std::span<Rgba> row(std::int32_t y) noexcept {
    return pixels().subspan(row_start(y), static_cast<std::size_t>(size_.width));
  }
  [[nodiscard]] std::span<const Rgba> row(std::int32_t y) const noexcept {
    return pixels().subspan(row_start(y), static_cast<std::size_t>(size_.width));
  }
  [[nodiscard]] Rgba& at(std::int32_t x, std::int32_t y) noexcept {
    return row(y)[static_cast<std::size_t>(x)];
  }
  [[nodiscard]] Rgba at(std::int32_t x, std::int32_t y) const noexcept {
    return row(y)[static_cast<std::size_t>(x)];
  }

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t row_start(std::int32_t y) const noexcept {
    assert(y >= 0 && y < size_.height);
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width);
  }

  Size size_;
  std::vector<Rgba> pixels_;
};

/// Multiplies each colour by its alpha, rounding to the nearest.
void premultiply(std::span<Rgba> pixels) noexcept;
/// Divides by alpha, to 8-bit precision. Transparent pixels become transparent black.
void unpremultiply(std::span<Rgba> pixels) noexcept;

}  // namespace asset
