#pragma once

#include <asset/image/image.hpp>
#include <atomic>
#include <cstdint>
#include <optional>

namespace asset {

/// Sums how far encoded pixels are from their source. Thread-safe.
class Fidelity {
 public:
  /// Counts red, green and blue wherever `encoded` is visible. Requires equal lengths.
  void add(std::span<const Rgba> source, std::span<const Rgba> encoded);
  /// Pixels that were copied.
  void add_exact(std::uint64_t pixels) { pixels_ += pixels; }

  /// None when nothing was lost.
  [[nodiscard]] std::optional<double> psnr_db() const;

 private:
  std::atomic<std::uint64_t> squared_error_ = 0;
  std::atomic<std::uint64_t> pixels_ = 0;
};

}  // namespace asset
