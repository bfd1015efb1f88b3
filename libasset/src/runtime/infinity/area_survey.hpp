#pragma once

// Checks that need both a WED and its tiles.

#include <asset/infinity/area.hpp>
#include <functional>

#include "core/file_finder.hpp"

namespace asset::infinity {

/// Finds the tileset that a WED in `folder` names, there or in the search folders.
[[nodiscard]] std::optional<std::filesystem::path> find_tileset(FileFinder& finder,
                                                                const std::filesystem::path& folder,
                                                                const std::string& name,
                                                                const TilesetOptions& options);

/// Reports the cells whose tiles are not below `tile_count`, and a door's cells outside the map, in
/// one diagnostic a door. They are errors or, when `lenient`, warnings, and name `wed_file`.
void check_tile_numbers(const Wed& wed, std::uint32_t tile_count, const std::string& wed_file,
                        bool lenient, LogSink& log);

/// Detects the style from all liquid cells except doors. It is independent of the TIS kind.
[[nodiscard]] LiquidStyle liquid_style_of(const Wed& wed, const Tileset& base);

/// `liquid_style_of` for tiles that are in no file yet. Reads only those of liquid cells,
/// through `for_each` if it is set.
[[nodiscard]] LiquidStyle judge_liquid_style(
    const Wed& wed, std::uint32_t tile_count, const std::function<Image(std::uint32_t)>& tile,
    const decltype(TilesetOptions::for_each)& for_each = {});

}  // namespace asset::infinity
