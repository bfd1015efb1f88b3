#pragma once

#include <asset/image/image.hpp>
#include <string_view>

namespace asset {

/// The companion of this name holds a vector in each texel: x in red, y in green and z in blue.
inline constexpr std::string_view normal_map_name = "normal";
inline constexpr Rgba flat_normal{128, 128, 255, 255};

/// Negates the x or y of each normal, which mirroring the texels also requires.
inline void negate_normals(Image& map, bool x, bool y) {
  for (Rgba& texel : map.pixels()) {
    if (texel == Rgba{}) continue;
    if (x) texel.r = static_cast<std::uint8_t>(255 - texel.r);
    if (y) texel.g = static_cast<std::uint8_t>(255 - texel.g);
  }
}

}  // namespace asset
