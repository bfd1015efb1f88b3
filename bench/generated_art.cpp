#include "bench/generated_art.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace asset::bench {
namespace {

// From 0 to 255, changing smoothly over `period` pixels.
int patches(int x, int y, int period, std::uint32_t seed) {
  const auto corner = [&](int dx, int dy) {
    return static_cast<int>(mixed(x / period + dx, y / period + dy, seed) & 255);
  };
  const auto between = [&](int from, int to, int at) {
    return from + (to - from) * (at % period) / period;
  };
  return between(between(corner(0, 0), corner(1, 0), x), between(corner(0, 1), corner(1, 1), x), y);
}

}  // namespace

std::uint32_t mixed(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  std::uint32_t bits = a * 0x9E3779B1U ^ b * 0x85EBCA77U ^ c * 0xC2B2AE3DU;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 12) * 0x297A2D39U;
  return bits ^ bits >> 15;
}

Image painted_ground(Size size, std::uint32_t seed) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int light = patches(x, y, 19, seed) / 3 + patches(x, y, 3, seed + 1) / 6;
      const auto channel = [&](std::uint32_t which) {
        return static_cast<std::uint8_t>(light + patches(x, y, 41, seed + which) / 3 +
                                         patches(x, y, 2, seed + which) / 32);
      };
      image.at(x, y) = {channel(2), channel(3), channel(4), 255};
    }
  }
  return image;
}

Image painted_sprite(Size size, std::uint32_t seed) {
  Image image = painted_ground(size, seed);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int across = (2 * x + 1 - size.width) * 100 / size.width;
      const int down = (2 * y + 1 - size.height) * 100 / size.height;
      const int alpha = std::clamp((8000 - across * across - down * down) / 4, 0, 255);
      image.at(x, y).a = static_cast<std::uint8_t>(alpha);
      if (alpha == 0) image.at(x, y) = {};
    }
  }
  return image;
}

Manifest generated_manifest(std::uint32_t frame_count) {
  const auto rows = static_cast<int>((frame_count + 15) / 16);
  Manifest manifest{.pages = {{"page.png", {1024, 64 * rows}}}};
  for (std::uint32_t i = 0; i < frame_count; ++i) {
    const auto margin = [&](std::uint32_t which) { return static_cast<int>(mixed(i, which) % 16); };
    const auto cell = static_cast<int>(i);
    const std::string clip = concat("creature-", 10'000 + i / 8, "/walk");
    manifest.frames.push_back(
        {.name = concat(clip, '-', i % 8),
         .rect = {cell % 16 * 64, cell / 16 * 64, 32 + margin(1), 32 + margin(2)},
         .offset = {margin(3), margin(4)},
         .size = {64, 64}});
    if (i % 8 == 0) manifest.clips.push_back({.name = clip, .tracks = {{}}});
    manifest.clips.back().tracks[0].frames.push_back({FrameId{i}, 60'000 + 20'000 * (i % 5)});
  }
  return manifest;
}

}  // namespace asset::bench
