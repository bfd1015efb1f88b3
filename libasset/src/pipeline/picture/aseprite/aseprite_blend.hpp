#pragma once

// Aseprite's blend modes, with its own rounding, so that pictures equal its exports.

#include <asset/image/image.hpp>
#include <string_view>

namespace asset {

/// In the order of their numbers in a file.
enum class AsepriteBlend : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
};

/// `a * b / 255`, rounded. `a` may be negative.
[[nodiscard]] constexpr int times_fraction(int a, int b) {
  const int product = a * b + 128;
  return ((product >> 8) + product) >> 8;
}

/// Draws `above` onto `below`, which is as long. Both have straight alpha.
void blend_row(std::span<Rgba> below, std::span<const Rgba> above, AsepriteBlend mode, int opacity);

}  // namespace asset
