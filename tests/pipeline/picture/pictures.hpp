#pragma once

#include <algorithm>
#include <array>
#include <asset/image/image.hpp>
#include <asset/infinity/pvrz.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "image/image_ops.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"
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

/// One block above the other, so that block `i` is the pixels from `16 * i` on.
template <class MakeBlock>
Image column_of_blocks(int count, MakeBlock fill) {
  Image image({4, 4 * count});
  for (int i = 0; i < count; ++i) fill(i, image.pixels().subspan(16 * i, 16));
  return image;
}

/// Blocks of every kind that the search treats differently, at random.
inline Image mixed_blocks(Size size, Random& random) {
  Image image = grainy_picture(size, random);
  for (int top = 0; top < size.height; top += 4) {
    for (int left = 0; left < size.width; left += 4) {
      const int colors = random.between(0, 4);
      const bool opaque = random.one_in(2);
      const std::array palette{random.pixel(), random.pixel(), random.pixel(), Rgba{}};
      for (int i = 0; i < 16; ++i) {
        Rgba& pixel = image.at(left + i % 4, top + i / 4);
        if (colors > 0) pixel = palette[random.between(0, colors - 1)];
        if (opaque) pixel.a = 255;
      }
    }
  }
  return image;
}

/// A disc of such paint with a thin soft rim, on transparent black. Its alpha is straight.
inline Image grainy_sprite(Size size, Random& random) {
  Image image = grainy_picture(size, random);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int dx = 200 * x / size.width - 100;
      const int dy = 200 * y / size.height - 100;
      Rgba& pixel = image.at(x, y);
      pixel.a = static_cast<std::uint8_t>(std::clamp((8000 - dx * dx - dy * dy) / 4, 0, 255));
      if (pixel.a == 0) pixel = {};
    }
  }
  return image;
}

inline Image premultiplied(Image image) {
  premultiply(image.pixels());
  return image;
}

inline Image through_bc3(const Image& image, BlockAlpha alpha) {
  std::vector<std::byte> blocks(image.pixels().size());
  encode_bc3(image.pixels(), image.size(), alpha, Effort::normal, blocks);
  return infinity::decode_blocks(blocks, infinity::BlockFormat::bc3, image.size(), image.bounds());
}

inline int squared_distance(Rgba a, Rgba b) {
  return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

inline std::int64_t color_error(std::span<const Rgba> a, std::span<const Rgba> b) {
  std::int64_t error = 0;
  for (std::size_t i = 0; i < a.size(); ++i) error += squared_distance(a[i], b[i]);
  return error;
}

inline std::int64_t rgba_error(const Image& a, const Image& b) {
  std::int64_t error = color_error(a.pixels(), b.pixels());
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    const std::int64_t gap = a.pixels()[i].a - b.pixels()[i].a;
    error += gap * gap;
  }
  return error;
}

}  // namespace asset::test
