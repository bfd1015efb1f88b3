#include "pipeline/picture/decode/animation_canvas.hpp"

namespace asset {
namespace {

// Straight alpha, rounded to the nearest.
Rgba blend_over(Rgba below, Rgba above) {
  if (above.a == 0) return below;
  if (above.a == 255 || below.a == 0) return above;
  const int upper = above.a * 255;
  const int lower = below.a * (255 - above.a);
  const int both = upper + lower;
  const auto mean = [&](int low, int high) {
    return static_cast<std::uint8_t>((low * lower + high * upper + both / 2) / both);
  };
  return {mean(below.r, above.r), mean(below.g, above.g), mean(below.b, above.b),
          static_cast<std::uint8_t>((both + 127) / 255)};
}

}  // namespace

Image AnimationCanvas::show(const Patch& patch) {
  const Rect area = intersection(rect_at(patch.at, patch.pixels.size()), pixels_.bounds());
  Image shown = pixels_;
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    for (std::int32_t x = area.x; x < area.right(); ++x) {
      const Rgba above = patch.pixels.at(x - patch.at.x, y - patch.at.y);
      Rgba& pixel = shown.at(x, y);
      pixel = patch.blends ? blend_over(pixel, above) : above;
      if (patch.disposal != Disposal::previous)
        pixels_.at(x, y) = patch.disposal == Disposal::keep ? pixel : background_;
    }
  }
  return shown;
}

}  // namespace asset
