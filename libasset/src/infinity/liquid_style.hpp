#pragma once

#include <asset/infinity/area.hpp>
#include <functional>

namespace asset::infinity {

/// `liquid_style_of` for tiles that are in no file yet. Reads only those of liquid cells,
/// through `for_each` if it is set.
[[nodiscard]] LiquidStyle judge_liquid_style(
    const Wed& wed, std::uint32_t tile_count, const std::function<Image(std::uint32_t)>& tile,
    const decltype(TilesetOptions::for_each)& for_each = {});

}  // namespace asset::infinity
