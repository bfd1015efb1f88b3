#include <algorithm>
#include <asset/image/image.hpp>

namespace asset {

void premultiply(std::span<Rgba> pixels) noexcept {
  for (Rgba& pixel : pixels) {
    const auto scaled = [alpha = pixel.a](std::uint8_t channel) {
      const unsigned product = channel * alpha + 128U;
      return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
    };
    pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
  }
}

void unpremultiply(std::span<Rgba> pixels) noexcept {
  for (Rgba& pixel : pixels) {
    if (pixel.a == 255) continue;
    const auto restored = [alpha = unsigned{pixel.a}](std::uint8_t channel) {
      return static_cast<std::uint8_t>(
          alpha == 0 ? 0 : std::min(255U, (channel * 255U + alpha / 2) / alpha));
    };
    pixel = {restored(pixel.r), restored(pixel.g), restored(pixel.b), pixel.a};
  }
}

}  // namespace asset
