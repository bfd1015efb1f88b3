#include "raster/sampler.hpp"

#include <algorithm>
#include <asset/core/limits.hpp>
#include <bit>
#include <cmath>

namespace asset::raster {
namespace {

// A run steps through texels in fixed point: 25 bits of texel, 8 of run length, and these.
constexpr int fraction_bits = 28;

std::int64_t to_fixed(double texels) {
  constexpr double most = 2.0 * limits::image_side;
  return static_cast<std::int64_t>(std::clamp(texels, -most, most) * (1 << fraction_bits));
}

/// One texel coordinate along a run.
struct Walk {
  std::int64_t at;
  std::int64_t step;

  [[nodiscard]] std::int64_t texel() const { return at >> fraction_bits; }
  /// How far it is past that texel, in 256ths.
  [[nodiscard]] std::uint32_t weight() const { return at >> (fraction_bits - 8) & 255; }
};

void sample_nearest(const Image& texture, Rect texels, Walk u, Walk v, std::span<Rgba> run) {
  const Rgba* pixels = texture.pixels().data();
  const std::int64_t stride = texture.width();
  for (Rgba& out : run) {
    const auto x = std::clamp<std::int64_t>(u.texel(), texels.x, texels.right() - 1);
    const auto y = std::clamp<std::int64_t>(v.texel(), texels.y, texels.bottom() - 1);
    out = pixels[y * stride + x];
    u.at += u.step;
    v.at += v.step;
  }
}

// Gives each channel 16 bits of a word, so that one multiplication weighs all four.
std::uint64_t spread(Rgba pixel) {
  const std::uint64_t word = std::bit_cast<std::uint32_t>(pixel);
  return (word | word << 24) & 0x00FF00FF00FF00FF;
}

Rgba gather(std::uint64_t channels) {
  return std::bit_cast<Rgba>(static_cast<std::uint32_t>(channels | channels >> 24));
}

std::uint64_t mix(std::uint64_t a, std::uint64_t b, std::uint32_t weight) {
  return (a * (256 - weight) + b * weight + 0x0080008000800080) >> 8 & 0x00FF00FF00FF00FF;
}

void sample_bilinear(const Image& texture, Walk u, Walk v, std::span<Rgba> run) {
  const Rgba* pixels = texture.pixels().data();
  const std::int64_t width = texture.width();
  const std::int64_t height = texture.height();
  for (Rgba& out : run) {
    const auto left = std::clamp<std::int64_t>(u.texel(), 0, width - 1);
    const auto right = std::clamp<std::int64_t>(u.texel() + 1, 0, width - 1);
    const auto along_row = [&](std::int64_t y) {
      const Rgba* row = pixels + std::clamp<std::int64_t>(y, 0, height - 1) * width;
      return mix(spread(row[left]), spread(row[right]), u.weight());
    };
    out = gather(mix(along_row(v.texel()), along_row(v.texel() + 1), v.weight()));
    u.at += u.step;
    v.at += v.step;
  }
}

}  // namespace

std::optional<Sampler> Sampler::of(const Quad& quad, const Image& texture, Sampling sampling) {
  const Vec2 corner = quad.corners[0];
  const double across_x = double{quad.corners[1].x} - corner.x;
  const double across_y = double{quad.corners[1].y} - corner.y;
  const double down_x = double{quad.corners[3].x} - corner.x;
  const double down_y = double{quad.corners[3].y} - corner.y;
  const double area = across_x * down_y - across_y * down_x;
  if (area == 0) return std::nullopt;

  const Rect& texels = quad.texels;
  // Bilinear weights are measured from texel centres, and rounded to the nearest 256th.
  const double shift = sampling == Sampling::bilinear ? 1.0 / 512 - 0.5 : 0;
  Sampler sampler;
  sampler.texture_ = &texture;
  sampler.texels_ = texels;
  sampler.sampling_ = sampling;
  sampler.corner_ = corner;
  sampler.u_ = {texels.x + shift, texels.width * down_y / area, -texels.width * down_x / area};
  sampler.v_ = {texels.y + shift, -texels.height * across_y / area,
                texels.height * across_x / area};
  return sampler;
}

void Sampler::sample(Point start, std::span<Rgba> run) const {
  // A centre that falls between two texels takes the one to its right or below it on the screen, as
  // the rule for edges does. Else a mirrored sprite on a half pixel would lose a column.
  const double centre = sampling_ == Sampling::nearest ? 0.5 + 1.0 / 8192 : 0.5;
  const double x = start.x + centre - corner_.x;
  const double y = start.y + centre - corner_.y;
  const auto walk = [&](const Gradient& along) {
    return Walk{to_fixed(along.at_corner + along.per_x * x + along.per_y * y),
                to_fixed(along.per_x)};
  };
  if (sampling_ == Sampling::nearest) {
    sample_nearest(*texture_, texels_, walk(u_), walk(v_), run);
  } else {
    sample_bilinear(*texture_, walk(u_), walk(v_), run);
  }
}

}  // namespace asset::raster
