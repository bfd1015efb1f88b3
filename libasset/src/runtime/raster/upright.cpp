#include "raster/upright.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "raster/blend.hpp"
#include "raster/coverage.hpp"

namespace asset::raster {
namespace {

/// Along one axis, the pixels that show one texel each.
struct Copy {
  int first_pixel = 0;
  int count = 0;
  int lowest_texel = 0;
  bool backward = false;
};

std::optional<Copy> as_copy(Interval place, int pixels, Interval texels, int side,
                            Sampling sampling) {
  const double count = texels.to - texels.from;
  if (texels.from < 0 || texels.to > side || texels.from != std::floor(texels.from)) return {};
  // Floats seldom keep a sprite's size exact at a fractional position.
  constexpr double slack = 1.0 / 1024;
  const auto [low, high] = std::minmax(place.from, place.to);
  const double start = std::ceil(low - 0.5);
  const bool one_to_one = std::ceil(high - 0.5) - start == count &&
                          (sampling == Sampling::nearest ? std::abs(high - low - count) < slack
                                                         : low == start && high - low == count);
  if (!one_to_one) return {};
  const int first = first_pixel_from(low, pixels);
  const int end = first_pixel_from(high, pixels);
  if (first == end) return Copy{};
  const bool backward = place.to < place.from;
  const double skipped = backward ? start + count - end : first - start;
  return Copy{first, end - first, static_cast<int>(texels.from + skipped), backward};
}

}  // namespace

bool draw_upright(const Brush& brush, const std::array<Vec2, 4>& corners, Interval u, Interval v,
                  Rgba tint) {
  const auto& [first, second, third, fourth] = corners;
  if (first.y != second.y || second.x != third.x || third.y != fourth.y || fourth.x != first.x) {
    return false;
  }
  Image& target = brush.target;
  const Image& texture = *brush.texture;
  const Sampling sampling = brush.state.sampling;
  const auto across = as_copy({first.x, third.x}, target.width(), u, texture.width(), sampling);
  const auto down = as_copy({first.y, third.y}, target.height(), v, texture.height(), sampling);
  if (!across || !down) return false;
  if (across->count == 0 || down->count == 0) return true;
  const int row = down->lowest_texel + (down->backward ? down->count - 1 : 0);
  blend_pixels({.target = &target.at(across->first_pixel, down->first_pixel),
                .target_stride = target.width(),
                .source = &texture.row(row)[across->lowest_texel],
                .source_stride = down->backward ? -texture.width() : texture.width(),
                .size = {across->count, down->count},
                .tint = tint,
                .mirrored = across->backward,
                .blend = brush.state.blend});
  return true;
}

}  // namespace asset::raster
