#pragma once

// Converts the masks through which water and lava show, between the styles of the engines.

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/tileset/liquid_plan.hpp"

namespace asset {

struct Restyled {
  TileFeed feed;
  infinity::LiquidStyle from = infinity::LiquidStyle::none;
  infinity::LiquidStyle to = infinity::LiquidStyle::none;
  LiquidPlan plan{};
};

/// Returns none when the area has no liquids, or has that style already. A streaming feed is
/// delivered one extra time. The result borrows its arguments.
[[nodiscard]] Result<std::optional<Restyled>> restyle_liquids(const TileFeed& feed,
                                                              const WedFile& wed,
                                                              LiquidChoice choice,
                                                              const SourceOptions& options,
                                                              Job& job);

/// `add_tileset`, with the liquids in the style that `conversion` asks for. Adds a WED only when
/// the new masks need other tile numbers.
[[nodiscard]] Result<Converted> add_area(const TileFeed& feed, const TileLayout& layout,
                                         const std::optional<WedFile>& wed, infinity::TisKind kind,
                                         const Conversion& conversion,
                                         const std::filesystem::path& path, OutputSet& outputs,
                                         Job& job);

}  // namespace asset
