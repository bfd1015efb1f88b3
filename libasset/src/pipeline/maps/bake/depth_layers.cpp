#include "pipeline/maps/bake/depth_layers.hpp"

#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

// Also checks the heights of a layer that has no table of its own.
void store_heights(const SourceMap& map, const SourceLayer& source, DepthTable* table,
                   LogSink& log) {
  bool reported = false;
  map.layout.for_each(map.grid, [&](Point cell, std::size_t index) {
    const std::int32_t height = height_of_cell(map, source, index);
    const bool fits = table != nullptr ? table->set_height(cell, height) == HeightEdit::done
                                       : std::abs(height) <= max_height;
    if (fits || std::exchange(reported, true)) return;
    log.error(codes::height_out_of_range, source.place,
              concat("the heights of cell (", cell.x, ", ", cell.y, ") in the layer ",
                     in_quotes(source.layer.name), " add up to ", height));
  });
}

// Large chunks could turn a few scattered cells into gigabytes.
Result<void> check_sparse_size(const SourceMap& map) {
  const std::int32_t side = map.info.chunk_tiles;
  ChunkMap<bool> used;
  map.layout.for_each(map.grid,
                      [&](Point cell, std::size_t) { used.get_or_add(chunk_of(cell, side)); });
  if (std::ssize(used) * side * side <= limits::map_cells) return {};
  return Error(codes::over_limit, {},
               concat(used.size(), " chunks of ", Size{side, side}, " cells exceed the limit of ",
                      limits::map_cells, " cells"),
               "use a smaller --chunk");
}

}  // namespace

Result<void> assign_depth_layers(SourceMap& map, std::int32_t first_layer) {
  std::int32_t position = 0;
  std::int32_t above_all = 0;
  for (SourceLayer& source : map.layers) {
    MapLayer& layer = source.layer;
    const std::int32_t depth = source.stated_depth_layer.value_or(std::max(position, above_all));
    layer.depth_layer = first_layer + depth;
    if (layer.kind == LayerKind::data || layer.backdrop) {
      layer.depth_layer = std::min(layer.depth_layer, max_depth_layer);
      continue;
    }
    ++position;
    above_all = std::max(above_all, depth + 1);
    if (std::abs(layer.depth_layer) > max_depth_layer) {
      return Error(codes::layer_out_of_range, source.place,
                   concat("the layer ", in_quotes(layer.name), " would have the depth layer ",
                          layer.depth_layer, ", outside -511 to 511"));
    }
  }
  return {};
}

std::int32_t height_of_cell(const SourceMap& map, const SourceLayer& layer, std::size_t index) {
  const std::uint32_t id = layer.cells.empty() ? 0 : unpack_tile(layer.cells[index]).tile;
  return (map.heights.empty() ? 0 : map.heights[index]) + layer.height +
         (id == 0 ? 0 : map.tiles.at(id).height);
}

Result<std::vector<DepthTable>> build_depth_tables(const SourceMap& map, std::int32_t first_layer,
                                                   std::optional<std::int32_t> max_chunks,
                                                   LogSink& log) {
  DepthTableOptions options{map.grid.origin(),    map.grid.size(),
                            map.info.chunk_tiles, max_chunks.value_or(INT32_MAX),
                            first_layer,          map.info.projection.orientation};
  if (map.layout.is_sparse()) options.sparse_height = 0;
  ASSET_TRY(const Rect region, covered_region(options));
  if (map.layout.is_sparse()) ASSET_CHECK(check_sparse_size(map));
  if (!max_chunks)
    options.max_chunks =
        static_cast<std::int32_t>(chunks_of(region, options.chunk_tiles).size().area());

  const SourceLayer bare{{.name = "height", .depth_layer = first_layer}};
  std::map<std::int32_t, const SourceLayer*> lowest;
  for (const SourceLayer& source : map.layers) {
    if (source.layer.kind == LayerKind::tiles &&
        !lowest.emplace(source.layer.depth_layer, &source).second)
      store_heights(map, source, nullptr, log);
  }
  if (lowest.empty()) lowest.emplace(first_layer, &bare);
  std::vector<DepthTable> tables;
  for (const auto& [layer, source] : lowest) {
    options.layer = layer;
    if (options.sparse_height) options.sparse_height = source->height;
    ASSET_TRY(DepthTable table, DepthTable::create(options));
    store_heights(map, *source, &table, log);
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace asset
