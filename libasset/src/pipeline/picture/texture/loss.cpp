#include "pipeline/picture/texture/loss.hpp"

#include <cmath>

namespace asset {

void SquaredError::add(std::span<const Rgba> original, std::span<const Rgba> copy) {
  const auto squared = [](int difference) { return difference * difference; };
  for (std::size_t i = 0; i < original.size(); ++i) {
    const Rgba a = original[i];
    const Rgba b = copy[i];
    sum += squared(a.r - b.r) + squared(a.g - b.g) + squared(a.b - b.b) + squared(a.a - b.a);
  }
  texels += original.size();
}

void SquaredError::add(const SquaredError& other) {
  sum += other.sum;
  texels += other.texels;
}

std::optional<double> SquaredError::psnr_db() const {
  if (sum == 0) return std::nullopt;
  return 10 * std::log10(255.0 * 255 * 4 * static_cast<double>(texels) / static_cast<double>(sum));
}

}  // namespace asset
