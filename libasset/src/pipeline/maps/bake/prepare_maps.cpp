#include "pipeline/maps/bake/prepare_maps.hpp"

#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/maps/bake/actor_layer.hpp"
#include "pipeline/maps/bake/depth_layers.hpp"
#include "pipeline/maps/bake/map_numbers.hpp"
#include "pipeline/maps/world/import_source.hpp"
#include "pipeline/maps/world/neighbors.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

void move_origin(SourceMap& map, Point origin) {
  map.grid.x += origin.x;
  map.grid.y += origin.y;
  map.info.editor_grid.origin = origin;
  const Vec2 cells = to_vec2({origin.x, origin.y});
  const Vec2 pixels = map.info.projection.to_screen(cells);
  map.info.page = moved(map.info.page, pixels);
  map.info.parallax_origin = map.info.parallax_origin + pixels;
  map.editor_origin = map.editor_origin + pixels;
  map.editor_bounds = moved(map.editor_bounds, pixels);
  for (SourceLayer& source : map.layers) {
    if (source.layer.kind == LayerKind::image) source.layer.offset = source.layer.offset + pixels;
    source.layer.parallax_pivot = source.layer.parallax_pivot + pixels;
    for (MapObject& object : source.layer.objects) object.position = object.position + cells;
  }
}

Result<void> add_map(SourceMap map, const BakeOptions& options, PreparedMaps& prepared, Job& job) {
  move_origin(map, options.origin);
  map.info.chunk_tiles = options.chunk_tiles;
  ASSET_CHECK(assign_depth_layers(map, options.first_layer));
  ASSET_TRY(std::vector<DepthTable> tables,
            build_depth_tables(map, options.first_layer, options.max_chunks, job.log));
  if (map.heights_alone) map.heights = std::vector<std::int16_t>();  // Room for the output.
  std::erase_if(map.tiles,
                [&](const auto& each) { return !each.second.used && !options.all_tiles; });
  ASSET_CHECK(check_map_numbers(map));
  ASSET_TRY(TileArt art, cut_tile_art(map, options.packing, options.pages_may_grow, job));
  ASSET_TRY(const std::size_t actor_layer, choose_actor_layer(map, options.actor_layer));
  rename_art(map, merge_tile_art(prepared.art, std::move(art)));
  for (auto& [id, source] : map.tiles) source.frames.clear();
  prepared.maps.push_back({std::move(map), std::move(tables), actor_layer});
  return {};
}

Result<WorldMap> add_world_map(const SourceWorldMap& source, const BakeOptions& options,
                               PreparedMaps& prepared, Job& job) {
  ASSET_TRY(SourceMap imported, source.import());
  ASSET_CHECK(job.log.verdict());
  ASSET_CHECK(add_map(std::move(imported), options, prepared, job));
  const SourceMap& map = prepared.maps.back().map;
  const RectF from_origin = moved(map.editor_bounds, map.editor_origin * -1);
  const double x = source.position.x + std::floor(double{from_origin.x});
  const double y = source.position.y + std::floor(double{from_origin.y});
  if (std::max(std::abs(x), std::abs(y)) > max_world_px)
    return Error(codes::over_limit, {},
                 concat("its place exceeds the limit of ", max_world_px, " px"));
  const auto whole = [](double pixels) { return static_cast<std::int32_t>(std::ceil(pixels)); };
  return WorldMap{
      .name = source.name,
      .id = source.id,
      .bounds = {whole(x), whole(y), whole(from_origin.width), whole(from_origin.height)},
      .offset = to_vec2({source.position.x, source.position.y}) - map.editor_origin,
      .depth = source.depth};
}

// A fault without a place would not say which map it is in.
void report_map_fault(const Error& error, const SourceWorldMap& source, LogSink& log) {
  if (error.code() == codes::already_reported) return;
  for (Diagnostic fault : error.diagnostics()) {
    if (fault.place.file.empty()) {
      fault.place = source.place;
      fault.cause = concat("in ", in_quotes(source.name), ", ", fault.cause);
    }
    log.write(std::move(fault));
  }
}

Result<void> add_worlds(const std::vector<SourceWorld>& sources, const BakeOptions& options,
                        PreparedMaps& prepared, Job& job) {
  std::int64_t cells = 0;
  for (const SourceWorld& source : sources) {
    World world{source.name, source.properties, source.source_folder};
    for (const SourceWorldMap& each : source.maps) {
      Result<WorldMap> map = add_world_map(each, options, prepared, job);
      if (!map && map.error().code() == codes::usage)
        return Error(codes::usage, each.place, map.error().diagnostics().front().cause,
                     map.error().diagnostics().front().remedy);
      if (!map) {
        report_map_fault(map.error(), each, job.log);
        continue;
      }
      world.maps.push_back(*std::move(map));
      const SourceMap& added = prepared.maps.back().map;
      cells += added.layout.stored_size(added.grid).area() * std::ssize(added.layers);
      if (cells > max_world_cells) {
        return Error(
            codes::over_limit, {},
            concat("the layers of all maps exceed the limit of ", max_world_cells, " cells"),
            "bake its maps one by one, with --level and --atlas");
      }
    }
    ASSET_CHECK(find_neighbors(world.maps));
    prepared.worlds.push_back(std::move(world));
  }
  return {};
}

}  // namespace

Result<PreparedMaps> prepare_maps(const std::filesystem::path& source, const BakeOptions& options,
                                  Job& job) {
  ASSET_TRY(MapSource imported, import_source(source,
                                              {options.height_range, options.height_layer,
                                               options.all_tiles, options.origin},
                                              options.level, job));
  PreparedMaps prepared;
  auto* const map = std::get_if<SourceMap>(&imported);
  const Result<void> added =
      map != nullptr
          ? add_map(std::move(*map), options, prepared, job)
          : add_worlds(std::get<std::vector<SourceWorld>>(imported), options, prepared, job);
  if (!added) return added.error().in_file(to_utf8(source));
  ASSET_CHECK(job.log.verdict());
  return prepared;
}

}  // namespace asset
