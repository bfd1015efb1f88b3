#include "pipeline/picture/aseprite/aseprite_blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace asset {
namespace {

constexpr Rgba rgba_of(int r, int g, int b, int a) {
  return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b),
          static_cast<std::uint8_t>(a)};
}

constexpr int over_fraction(int a, int b) { return (a * 255 + b / 2) / b; }
constexpr int screened(int b, int s) { return b + s - times_fraction(b, s); }
constexpr int hard_lit(int b, int s) {
  return s < 128 ? times_fraction(b, 2 * s) : screened(b, 2 * s - 255);
}

int soft_lit(int backdrop, int source) {
  const double b = backdrop / 255.0;
  const double s = source / 255.0;
  const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  const double lit = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
  return static_cast<int>(std::floor(lit * 255 + 0.5));
}

int blended_channel(int b, int s, AsepriteBlend mode) {
  switch (mode) {
    case AsepriteBlend::multiply: return times_fraction(b, s);
    case AsepriteBlend::screen: return screened(b, s);
    case AsepriteBlend::overlay: return hard_lit(s, b);
    case AsepriteBlend::darken: return std::min(b, s);
    case AsepriteBlend::lighten: return std::max(b, s);
    case AsepriteBlend::color_dodge:
      return b == 0 ? 0 : b >= 255 - s ? 255 : over_fraction(b, 255 - s);
    case AsepriteBlend::color_burn:
      return b == 255 ? 255 : 255 - b >= s ? 0 : 255 - over_fraction(255 - b, s);
    case AsepriteBlend::hard_light: return hard_lit(b, s);
    case AsepriteBlend::soft_light: return soft_lit(b, s);
    case AsepriteBlend::difference: return std::abs(b - s);
    case AsepriteBlend::exclusion: return b + s - 2 * times_fraction(b, s);
    case AsepriteBlend::addition: return std::min(b + s, 255);
    case AsepriteBlend::subtract: return std::max(b - s, 0);
    case AsepriteBlend::divide: return b == 0 ? 0 : b >= s ? 255 : over_fraction(b, s);
    default: return s;
  }
}

using UnitColor = std::array<double, 3>;

UnitColor unit_color(Rgba pixel) { return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0}; }
double luminosity_of(const UnitColor& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double lowest_of(const UnitColor& c) { return std::min({c[0], c[1], c[2]}); }
double highest_of(const UnitColor& c) { return std::max({c[0], c[1], c[2]}); }
double saturation_of(const UnitColor& c) { return highest_of(c) - lowest_of(c); }

UnitColor with_saturation(UnitColor color, double saturation) {
  const double low = lowest_of(color);
  const double range = saturation_of(color);
  for (double& channel : color) channel = range > 0 ? (channel - low) * saturation / range : 0;
  return color;
}

UnitColor with_luminosity(UnitColor color, double luminosity) {
  const double shift = luminosity - luminosity_of(color);
  for (double& channel : color) channel += shift;
  const double middle = luminosity_of(color);
  const double low = lowest_of(color);
  const double high = highest_of(color);
  for (double& channel : color) {
    if (low < 0 && middle > low) channel = middle + (channel - middle) * middle / (middle - low);
    if (high > 1 && high > middle)
      channel = middle + (channel - middle) * (1 - middle) / (high - middle);
  }
  return color;
}

Rgba blended_color(Rgba below, Rgba above, AsepriteBlend mode) {
  if (mode < AsepriteBlend::hue || mode > AsepriteBlend::luminosity) {
    return rgba_of(blended_channel(below.r, above.r, mode), blended_channel(below.g, above.g, mode),
                   blended_channel(below.b, above.b, mode), above.a);
  }
  const UnitColor b = unit_color(below);
  const UnitColor s = unit_color(above);
  const UnitColor tone = mode == AsepriteBlend::hue          ? with_saturation(s, saturation_of(b))
                         : mode == AsepriteBlend::saturation ? with_saturation(b, saturation_of(s))
                         : mode == AsepriteBlend::color      ? s
                                                             : b;
  const UnitColor c =
      with_luminosity(tone, luminosity_of(mode == AsepriteBlend::luminosity ? s : b));
  const auto whole = [](double channel) { return static_cast<int>(255 * channel); };
  return rgba_of(whole(c[0]), whole(c[1]), whole(c[2]), above.a);
}

Rgba drawn_over(Rgba below, Rgba above, int opacity) {
  const int cover = times_fraction(above.a, opacity);
  if (below.a == 0 || cover == 255) return rgba_of(above.r, above.g, above.b, cover);
  const int alpha = cover + below.a - times_fraction(below.a, cover);
  const auto channel = [&](int b, int s) { return b + (s - b) * cover / alpha; };
  return rgba_of(channel(below.r, above.r), channel(below.g, above.g), channel(below.b, above.b),
                 alpha);
}

// Requires that both are visible.
Rgba mixed(Rgba from, Rgba to, int share) {
  const auto channel = [&](int p, int q) { return p + times_fraction(q - p, share); };
  return rgba_of(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
                 channel(from.a, to.a));
}

}  // namespace

void blend_row(std::span<Rgba> below, std::span<const Rgba> above, AsepriteBlend mode,
               int opacity) {
  for (std::size_t x = 0; x < below.size(); ++x) {
    const Rgba backdrop = below[x];
    const Rgba source = above[x];
    if (source.a == 0) continue;
    below[x] = drawn_over(backdrop, source, opacity);
    if (mode == AsepriteBlend::normal || backdrop.a == 0) continue;
    // The mode counts for as much as there is of the backdrop, and then of both.
    const Rgba full = drawn_over(backdrop, blended_color(backdrop, source, mode), opacity);
    below[x] = mixed(mixed(below[x], full, backdrop.a), full,
                     times_fraction(backdrop.a, times_fraction(source.a, opacity)));
  }
}

}  // namespace asset
