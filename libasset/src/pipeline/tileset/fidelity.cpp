#include "pipeline/tileset/fidelity.hpp"

#include <cmath>

namespace asset {

void Fidelity::add(std::span<const Rgba> source, std::span<const Rgba> encoded) {
  std::uint64_t error = 0;
  std::uint64_t visible = 0;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const int r = source[i].r - encoded[i].r;
    const int g = source[i].g - encoded[i].g;
    const int b = source[i].b - encoded[i].b;
    const unsigned counts = encoded[i].a != 0 ? 1 : 0;
    error += counts * static_cast<unsigned>(r * r + g * g + b * b);
    visible += counts;
  }
  squared_error_ += error;
  pixels_ += visible;
}

std::optional<double> Fidelity::psnr_db() const {
  if (squared_error_ == 0) return std::nullopt;
  const double mean = static_cast<double>(squared_error_) / (3 * static_cast<double>(pixels_));
  return std::round(1000 * std::log10(255.0 * 255.0 / mean)) / 100;
}

}  // namespace asset
