#pragma once

#include <asset/iso/depth_table.hpp>
#include <optional>
#include <vector>

#include "pipeline/maps/import/source_map.hpp"

namespace asset {

/// A layer without a stated depth layer gets its index, or more if needed to lie above all earlier
/// layers. Data layers and backdrops are not counted.
[[nodiscard]] Result<void> assign_depth_layers(SourceMap& map, std::int32_t first_layer);

/// Returns the sum of the map's, layer's and tile's heights. `index` is from the map's `layout`.
[[nodiscard]] std::int32_t height_of_cell(const SourceMap& map, const SourceLayer& layer,
                                          std::size_t index);

/// Returns a table per depth layer that has tiles, with its lowest tile layer's heights. Never
/// empty.
[[nodiscard]] Result<std::vector<DepthTable>> build_depth_tables(
    const SourceMap& map, std::int32_t first_layer, std::optional<std::int32_t> max_chunks,
    LogSink& log);

}  // namespace asset
