#include "pipeline/infinity/tileset/fidelity.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace asset {

void Fidelity::add(std::span<const Rgba> source, std::span<const Rgba> encoded) {
  // Two simple loops over small batches, so that compilers vectorise them.
  constexpr std::size_t batch = 1024;
  constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});
  std::uint64_t error = 0;
  std::uint64_t visible = 0;
  std::uint32_t changed_bits = 0;
  std::array<std::uint32_t, batch> was, is;
  for (std::size_t at = 0; at < source.size(); at += batch) {
    const std::size_t count = std::min(batch, source.size() - at);
    std::memcpy(was.data(), &source[at], count * sizeof(Rgba));
    std::memcpy(is.data(), &encoded[at], count * sizeof(Rgba));
    std::uint32_t shown = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t counted = (is[i] & alpha_bits) != 0 ? ~alpha_bits : 0;
      changed_bits |= was[i] ^ is[i];
      was[i] &= counted;
      is[i] &= counted;
      shown += counted != 0 ? 1 : 0;
    }
    const auto* a = reinterpret_cast<const std::uint8_t*>(was.data());
    const auto* b = reinterpret_cast<const std::uint8_t*>(is.data());
    int squares = 0;
    for (std::size_t i = 0; i < count * sizeof(Rgba); ++i) squares += (a[i] - b[i]) * (a[i] - b[i]);
    error += squares;
    visible += shown;
  }
  squared_error_ += error;
  pixels_ += visible;
  // Editors fill a picture that is meant to be blank with black or white.
  const auto is_colored = [](Rgba p) { return p.r != p.g || p.g != p.b || p.r % 255 != 0; };
  if (visible == 0 && std::ranges::any_of(source, is_colored)) hides_color_ = true;
  if ((changed_bits & alpha_bits) != 0) alpha_changed_ = true;
}

Loss Fidelity::loss() const {
  Loss loss{.alpha_changed = alpha_changed_, .came_out_empty = pixels_ == 0 && hides_color_};
  if (squared_error_ == 0) return loss;
  const double mean = static_cast<double>(squared_error_) / (3 * static_cast<double>(pixels_));
  loss.psnr_db = std::round(1000 * std::log10(255.0 * 255.0 / mean)) / 100;
  return loss;
}

}  // namespace asset
