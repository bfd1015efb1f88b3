#pragma once

#include "assetview/options.hpp"
#include "preview/pictures/clip_picture.hpp"

namespace asset::view {

/// Writes `frames` as a strip, or as an animation that plays so many times, or with 0 for ever.
[[nodiscard]] Result<cli::Outcome> write_cells(const Output& output, ClipCells& cells,
                                               std::span<const ShownFrame> frames,
                                               std::uint32_t plays, std::string_view subject,
                                               Job& job);

}  // namespace asset::view
