#pragma once

#include <asset/core/color.hpp>

namespace asset {

/// Multiplies each channel, and rounds to the nearest level.
[[nodiscard]] inline Rgba tinted(Rgba color, Rgba tint) {
  const auto times = [](unsigned a, unsigned b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
  };
  return {times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b),
          times(color.a, tint.a)};
}

}  // namespace asset
