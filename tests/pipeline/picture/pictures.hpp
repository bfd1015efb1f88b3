#pragma once

#include <algorithm>
#include <asset/image/image.hpp>
#include <cstdint>
#include <span>

#include "support/random.hpp"

namespace asset::test {

/// Opaque slopes of colour under a grain that is mostly one of brightness, as in painted art.
inline Image grainy_picture(Size size, Random& random) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int light = random.between(-20, 20);
      const auto channel = [&](int slope) {
        return static_cast<std::uint8_t>(std::clamp(slope + light + random.between(-3, 3), 0, 255));
      };
      image.at(x, y) = {channel(x * 255 / size.width), channel(y * 255 / size.height),
                        channel(90 + (x + y) % 64), 255};
    }
  }
  return image;
}

inline int squared_distance(Rgba a, Rgba b) {
  return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

inline std::int64_t color_error(std::span<const Rgba> a, std::span<const Rgba> b) {
  std::int64_t error = 0;
  for (std::size_t i = 0; i < a.size(); ++i) error += squared_distance(a[i], b[i]);
  return error;
}

}  // namespace asset::test
