#include "raster/quad.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "raster/blend.hpp"
#include "raster/coverage.hpp"
#include "raster/sampler.hpp"

namespace asset::raster {
namespace {

using Run = std::array<Rgba, Sampler::max_run>;

bool is_finite(const Quad& quad) {
  return std::all_of(quad.corners.begin(), quad.corners.end(), [](Vec2 corner) {
    return std::isfinite(corner.x) && std::isfinite(corner.y);
  });
}

bool lies_on(const Image& texture, const Rect& texels) {
  return !texels.empty() && texels.x >= 0 && texels.y >= 0 &&
         texels.width <= texture.width() - texels.x && texels.height <= texture.height() - texels.y;
}

/// Calls `visit(start, length)` for the quad's pixels, in runs that a `Run` holds.
template <class Visit>
void for_each_run(const Quad& quad, Size target, Visit visit) {
  for_each_span(quad.corners, target, [&](int y, int left, int right) {
    while (left < right) {
      const int length = std::min(Sampler::max_run, right - left);
      visit(Point{left, y}, length);
      left += length;
    }
  });
}

/// Along one axis, the pixels that show one texel each.
struct Copy {
  int first_pixel;
  int count;
  int skipped_texels;  ///< Those that the target's edge cuts off, counted from the lowest.
  bool backward;
};

// `from` and `to` are where the low and the high end of the texels go.
std::optional<Copy> as_copy(double from, double to, int texels, int pixels, Sampling sampling) {
  // Floats seldom keep a sprite's size exact at a fractional position.
  constexpr double slack = 1.0 / 1024;
  const double low = std::min(from, to);
  const double high = std::max(from, to);
  const double start = std::ceil(low - 0.5);
  const bool one_to_one =
      sampling == Sampling::nearest
          ? std::abs(high - low - texels) < slack && std::ceil(high - 0.5) == start + texels
          : low == start && high - low == texels;
  if (!one_to_one) return std::nullopt;
  const int first = first_pixel_from(low, pixels);
  const int end = first_pixel_from(high, pixels);
  if (first == end) return Copy{};
  const bool backward = to < from;
  const double skipped = backward ? start + texels - end : first - start;
  return Copy{first, end - first, static_cast<int>(skipped), backward};
}

// An unrotated, unscaled sprite, mirrored or not, is blended straight from its texture.
bool blend_directly(Image& target, const Quad& quad, const Image& texture, Sampling sampling) {
  const auto& [first, second, third, fourth] = quad.corners;
  if (first.y != second.y || second.x != third.x || third.y != fourth.y || fourth.x != first.x) {
    return false;
  }
  const auto across = as_copy(first.x, third.x, quad.texels.width, target.width(), sampling);
  const auto down = as_copy(first.y, third.y, quad.texels.height, target.height(), sampling);
  if (!across || !down) return false;
  if (across->count == 0 || down->count == 0) return true;
  const int row = quad.texels.y + down->skipped_texels + (down->backward ? down->count - 1 : 0);
  blend_over({.target = &target.at(across->first_pixel, down->first_pixel),
              .target_stride = target.width(),
              .source = &texture.row(row)[quad.texels.x + across->skipped_texels],
              .source_stride = down->backward ? -texture.width() : texture.width(),
              .size = {across->count, down->count},
              .tint = quad.color,
              .mirrored = across->backward});
  return true;
}

}  // namespace

void fill_quad(Image& target, const Quad& quad) {
  if (!is_finite(quad)) return;
  Run run;
  run.fill(quad.color);
  for_each_run(quad, target.size(), [&](Point start, int length) {
    blend_over({.target = &target.at(start.x, start.y), .source = run.data(), .size = {length, 1}});
  });
}

void draw_quad(Image& target, const Quad& quad, const Image& texture, Sampling sampling) {
  if (!is_finite(quad) || !lies_on(texture, quad.texels)) return;
  if (blend_directly(target, quad, texture, sampling)) return;
  const auto sampler = Sampler::of(quad, texture, sampling);
  if (!sampler) return;
  Run run;
  for_each_run(quad, target.size(), [&](Point start, int length) {
    sampler->sample(start, std::span(run).first(length));
    blend_over({.target = &target.at(start.x, start.y),
                .source = run.data(),
                .size = {length, 1},
                .tint = quad.color});
  });
}

}  // namespace asset::raster
