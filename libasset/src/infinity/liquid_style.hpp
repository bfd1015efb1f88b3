#pragma once

#include <asset/infinity/area.hpp>
#include <functional>

namespace asset::infinity {

/// `liquid_style_of` for tiles that are in no file yet. Reads only those of liquid cells.
[[nodiscard]] LiquidStyle judge_liquid_style(const Wed& wed, std::uint32_t tile_count,
                                             const std::function<Image(std::uint32_t)>& tile);

}  // namespace asset::infinity
