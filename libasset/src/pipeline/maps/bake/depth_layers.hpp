#pragma once

#include <asset/iso/depth_table.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// A layer that states no depth layer gets its position, or what it takes to lie above all before
/// it. Data and backdrops take up none.
[[nodiscard]] Result<void> assign_depth_layers(SourceMap& map, std::int32_t first_layer);

/// What the map, the layer and the tile add up to. `index` is from the map's `layout`.
[[nodiscard]] std::int32_t height_of_cell(const SourceMap& map, const SourceLayer& layer,
                                          std::size_t index);

/// One for each depth layer with a tile layer, from the lowest of those, and one at least.
[[nodiscard]] Result<std::vector<DepthTable>> build_depth_tables(
    const SourceMap& map, std::int32_t first_layer, std::optional<std::int32_t> max_chunks,
    LogSink& log);

/// The named layer; else the format's own, the highest with tiles taller than a cell, or the top
/// one. A map without tile layers gets an empty one. Requires measured tiles.
[[nodiscard]] Result<std::size_t> choose_actor_layer(SourceMap& map, std::string_view name);

}  // namespace asset
