#include "pipeline/sprites/pack/recipe/cell_rules.hpp"

#include <algorithm>
#include <numeric>

namespace asset {

std::int32_t mixed_side(const PackSettings& settings) {
  std::int32_t side = 1;
  for (const PageFormat format : settings.formats)
    side = std::lcm(side, block_side(block_format_of(format).value_or(TextureFormat::rgba8)));
  return side << settings.mipmaps;
}

PackSettings placement_settings(PackSettings settings) {
  const std::int32_t side = mixed_side(settings);
  if (side == 1) return settings;
  // At the smallest level, a sprite starts on a texel and has one of its own on each side.
  const std::int32_t smallest_texel = 1 << settings.mipmaps;
  const std::int32_t margin =
      std::max(settings.extrude + (settings.padding + 1) / 2, settings.mipmaps > 0 ? 1 : 0);
  settings.extrude = next_multiple(margin, std::lcm(smallest_texel, settings.align));
  settings.padding = 0;
  settings.align = std::lcm(side, settings.align);
  settings.border = next_multiple(settings.border, settings.align);
  return settings;
}

}  // namespace asset
