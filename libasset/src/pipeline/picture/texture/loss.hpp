#pragma once

#include <asset/image/image.hpp>
#include <cstdint>
#include <optional>
#include <span>

namespace asset {

/// The squared error of a lossy copy, over premultiplied RGBA.
struct SquaredError {
  std::uint64_t sum = 0;
  std::uint64_t texels = 0;

  void add(std::span<const Rgba> original, std::span<const Rgba> copy);
  void add(const SquaredError& other);
  /// Empty if nothing was lost.
  [[nodiscard]] std::optional<double> psnr_db() const;
};

}  // namespace asset
