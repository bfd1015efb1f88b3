#pragma once

#include <asset/image/image.hpp>
#include <atomic>
#include <cstdint>
#include <optional>

namespace asset {

/// How a result differs from its source.
struct Loss {
  std::optional<double> psnr_db{};  ///< Of the visible colours; none when they are exact.
  bool alpha_changed = false;
  bool resized = false;
  bool pixels_only = false;  ///< The source had more, such as clips, than the result can hold.
  bool source_damaged = false;
  bool came_out_empty = false;  ///< The source has colour, but no pixel is visible.
};

/// Accumulates the error between encoded pixels and their source. Thread-safe.
class Fidelity {
 public:
  /// Counts red, green and blue wherever `encoded` is visible. Requires equal lengths.
  void add(std::span<const Rgba> source, std::span<const Rgba> encoded);
  /// Counts pixels that were copied without loss.
  void add_exact(std::uint64_t pixels) { pixels_ += pixels; }

  [[nodiscard]] Loss loss() const;

 private:
  std::atomic<std::uint64_t> squared_error_ = 0;
  std::atomic<std::uint64_t> pixels_ = 0;
  std::atomic<bool> alpha_changed_ = false;
  std::atomic<bool> hides_color_ = false;
};

}  // namespace asset
