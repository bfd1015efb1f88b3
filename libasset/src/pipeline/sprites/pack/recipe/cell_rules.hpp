#pragma once

// Block formats and mipmaps mix the texels of a square. So each sprite gets a cell of whole
// squares, with a margin inside it that filtering does not cross.

#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// The side of the squares: a block of every format, at the smallest level. 1 if nothing mixes.
[[nodiscard]] std::int32_t mixed_side(const PackSettings& settings);

/// The settings to place by. If texels mix, `align` includes the squares, and `extrude` is the
/// margin, which takes the place of the padding.
[[nodiscard]] PackSettings placement_settings(PackSettings settings);

[[nodiscard]] constexpr std::int32_t next_multiple(std::int32_t length, std::int32_t step) {
  return (length + step - 1) / step * step;
}

}  // namespace asset
