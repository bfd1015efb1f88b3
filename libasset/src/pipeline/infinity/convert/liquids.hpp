#pragma once

// Converts the masks through which water and lava show, between the styles of the engines.

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/tileset/liquid_plan.hpp"

namespace asset {

/// Stands in for a liquid that is not painted.
inline constexpr Rgba plain_water{38, 66, 84, 255};
/// In the base overlay's flags. Without it, BG:EE draws liquids as BG1 did.
inline constexpr std::uint16_t blends_secondary_flag = 2;

struct Restyled {
  TileFeed feed;
  infinity::LiquidStyle from = infinity::LiquidStyle::none;
  infinity::LiquidStyle to = infinity::LiquidStyle::none;
  LiquidPlan plan{};
};

/// Returns none when the area has no liquids, or has that style already. A streaming feed is
/// delivered one extra time. The result borrows `feed`.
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

/// For a tileset whose liquids should have been converted, but that has no WED. The first only
/// warns if a tile has holes.
void warn_of_unconverted_masks(const Tiles& tiles, const std::filesystem::path& file, Job& job);
void warn_of_unconverted_masks(const std::filesystem::path& file, LogSink& log);

}  // namespace asset
