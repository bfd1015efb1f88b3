#include "image/mipmap.hpp"

#include <algorithm>
#include <array>
#include <asset/image/texture_data.hpp>

namespace asset {
namespace {

Rgba mean_of_four(const std::array<Rgba, 4>& texels, bool premultiplied) {
  const unsigned alpha = texels[0].a + texels[1].a + texels[2].a + texels[3].a;
  const bool is_weighted = !premultiplied && alpha != 0;
  unsigned red = 0, green = 0, blue = 0;
  for (const Rgba texel : texels) {
    const unsigned weight = is_weighted ? texel.a : 1;
    red += texel.r * weight;
    green += texel.g * weight;
    blue += texel.b * weight;
  }
  const auto mean = [](unsigned sum, unsigned weights) {
    return static_cast<std::uint8_t>((sum + weights / 2) / weights);
  };
  const unsigned weights = is_weighted ? alpha : 4;
  return {mean(red, weights), mean(green, weights), mean(blue, weights), mean(alpha, 4)};
}

}  // namespace

Image next_mipmap(const Image& level, bool premultiplied) {
  Image half(level_size(level.size(), 1));
  const std::int32_t step = std::min(level.width() - 1, 1);
  for (std::int32_t y = 0; y < half.height(); ++y) {
    const Rgba* upper = level.row(2 * y).data();
    const Rgba* lower = level.row(std::min(2 * y + 1, level.height() - 1)).data();
    std::int32_t x = 0;
    for (Rgba& texel : half.row(y)) {
      texel = mean_of_four({upper[x], upper[x + step], lower[x], lower[x + step]}, premultiplied);
      x += 2;
    }
  }
  return half;
}

}  // namespace asset
