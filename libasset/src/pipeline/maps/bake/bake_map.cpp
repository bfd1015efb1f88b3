#include "pipeline/maps/bake/bake_map.hpp"

#include "core/inflate.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/bake/actor_layer.hpp"
#include "pipeline/maps/bake/depth_layers.hpp"
#include "pipeline/maps/bake/depth_writer.hpp"
#include "pipeline/maps/bake/map_numbers.hpp"
#include "pipeline/maps/bake/map_writer.hpp"
#include "pipeline/maps/bake/shared_atlas.hpp"
#include "pipeline/maps/bake/tile_art.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

class BakedNames {
 public:
  static Result<BakedNames> of(const fs::path& output) {
    std::string name = to_utf8(output.filename());
    for (const std::string_view suffix : {".map.json", ".depth.json", ".depth.bin"}) {
      if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    }
    if (name == "." || !stays_in_folder(name) || !is_utf8(name)) {
      return Error(codes::usage, {},
                   concat("the output ", in_quotes(to_utf8(output)), " does not end in a name"),
                   "write it as DIR/NAME, as in -o build/level1");
    }
    BakedNames names;
    names.stem_ = output.parent_path() / path_from_utf8(name);
    return names;
  }

  [[nodiscard]] fs::path with(std::string_view suffix) const { return fs::path(stem_) += suffix; }
  [[nodiscard]] MapLink link_to(const fs::path& file, std::optional<std::uint32_t> crc32) const {
    return {to_utf8(whole_path(file).lexically_proximate(whole_path(stem_).parent_path())), crc32};
  }

 private:
  fs::path stem_;
};

void move_origin(SourceMap& map, Point origin) {
  map.grid.x += origin.x;
  map.grid.y += origin.y;
  map.info.editor_grid.origin = origin;
  const Vec2 cells = to_vec2({origin.x, origin.y});
  const Vec2 pixels = map.info.projection.to_screen(cells);
  map.info.page = moved(map.info.page, pixels);
  map.info.parallax_origin = map.info.parallax_origin + pixels;
  for (SourceLayer& source : map.layers) {
    if (source.layer.kind == LayerKind::image) source.layer.offset = source.layer.offset + pixels;
    for (MapObject& object : source.layer.objects) object.position = object.position + cells;
  }
}

// What the previous bake of this name wrote, as its map tells. Only its own parts have checksums.
std::vector<ListedFile> files_of_previous_map(const BakedNames& names) {
  const Result<Bytes> bytes = Disk().read(names.with(".map.json"));
  const auto document = bytes ? parse_json(*bytes, {}, JsonSyntax::strict) : bytes.error();
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  std::vector<ListedFile> files;
  for (const auto& [key, suffix] :
       {std::pair{"atlas", ".atlas.json"}, {"depth", ".depth.json"}, {"depth", ".depth.bin"}}) {
    const fs::path part = names.with(suffix);
    const auto crc32 = root[key]["crc32"].integer<std::uint32_t>(0, UINT32_MAX);
    if (!crc32 || root[key]["file"].string() != to_utf8(part.filename())) continue;
    if (suffix == manifest_suffix) files = files_of_atlas(part);
    files.push_back({part, crc32});
  }
  return files;
}

// Heights alone have no map that lists their table.
void take_over_previous_tables(const BakedNames& names, OutputSet& outputs) {
  for (const auto& [suffix, start] :
       {std::pair<const char*, std::string_view>{".depth.json", R"({"format": "libasset.depth")"},
        {".depth.bin", depth_signature}}) {
    if (head_of(names.with(suffix), start.size()) != start) continue;
    outputs.presume(names.with(suffix), Provenance::unchanged);
    outputs.remove_if_stale(names.with(suffix));
  }
}

// Returns the checksum that the map should hold the atlas to, if there is one.
Result<std::optional<std::uint32_t>> add_tile_atlas(TileArt art, SourceMap& map,
                                                    const fs::path& manifest,
                                                    const BakedNames& names,
                                                    const BakeOptions& options, OutputSet& outputs,
                                                    Job& job) {
  const bool shared = !options.shared_atlas.empty();
  PackSettings settings = options.packing;
  if (shared) {
    ASSET_TRY(const bool gains, join_shared_atlas(manifest, settings, art, map));
    // An atlas that was the map's own would be removed unless it is added again.
    if (!gains && !is_same_file(manifest, names.with(manifest_suffix)))
      return std::optional<std::uint32_t>();
    ASSET_TRY(settings, with_exports_of(manifest, settings, job.log));
    outputs.set_owner(manifest, files_of_atlas(manifest));
  }
  ASSET_TRY(PackedAtlas atlas,
            pack_tile_art(std::move(art), settings, options.pages_may_grow, job));
  ASSET_TRY(const AddedAtlas added, add_atlas({&atlas, 1}, manifest, settings, outputs, job));
  outputs.set_owner(names.with(".map.json"));
  return shared ? std::nullopt : std::optional(added.manifest_crc32);
}

void describe_map(const SourceMap& map, std::size_t actor_layer, BakeReport& report) {
  report.layers = map.layers.size();
  report.tiles = map.tiles.size();
  report.actor_layer = map.layers[actor_layer].layer.name;
  for (const SourceLayer& source : map.layers) report.objects += source.layer.objects.size();
}

Result<BakeReport> bake_source(SourceMap map, const BakedNames& names, const BakeOptions& options,
                               Job& job) {
  move_origin(map, options.origin);
  map.info.chunk_tiles = options.chunk_tiles;
  ASSET_CHECK(assign_depth_layers(map, options.first_layer));
  ASSET_TRY(const std::vector<DepthTable> tables,
            build_depth_tables(map, options.first_layer, options.max_chunks, job.log));
  if (map.heights_alone) map.heights = std::vector<std::int16_t>();  // Room for the output.
  std::erase_if(map.tiles,
                [&](const auto& each) { return !each.second.used && !options.all_tiles; });
  ASSET_CHECK(check_map_numbers(map));
  ASSET_TRY(TileArt art, cut_tile_art(map, options.packing, options.pages_may_grow, job));
  ASSET_TRY(const std::size_t actor_layer, choose_actor_layer(map, options.actor_layer));
  ASSET_CHECK(job.log.verdict());

  BakeReport report{.depth = names.with(options.binary ? ".depth.bin" : ".depth.json"),
                    .grid = map.grid,
                    .tables = tables.size(),
                    .chunks = tables.front().chunk_count()};
  const bool shared = !options.shared_atlas.empty() && !map.tiles.empty();
  ASSET_TRY(const fs::path atlas,
            manifest_path_for(shared ? options.shared_atlas : names.with(manifest_suffix)));
  OutputSet outputs(shared ? atlas : names.with(".map.json"), job);
  if (shared) ASSET_CHECK(outputs.reserve());
  outputs.set_owner(names.with(".map.json"), files_of_previous_map(names));
  take_over_previous_tables(names, outputs);
  MapLinks links;
  if (!map.tiles.empty()) {
    report.atlas = atlas;
    ASSET_TRY(const auto crc32,
              add_tile_atlas(std::move(art), map, report.atlas, names, options, outputs, job));
    links.atlas = names.link_to(report.atlas, crc32);
  }
  const std::string depth =
      options.binary ? format_binary_depth(tables) : format_json_depth(tables);
  ASSET_CHECK(outputs.add(report.depth, bytes_of(depth)));
  if (!map.heights_alone) {
    links.depth = names.link_to(report.depth, crc32_of(bytes_of(depth)));
    if (map.source_folder) links.source_folder = names.link_to(*map.source_folder, {}).file;
    report.map = names.with(".map.json");
    describe_map(map, actor_layer, report);
    ASSET_CHECK(outputs.add(report.map, bytes_of(format_map(map, tables, actor_layer, links))));
  }
  ASSET_CHECK(outputs.commit());
  report.changed_files = outputs.changed_count();
  return report;
}

}  // namespace

Result<BakeReport> bake_map(const fs::path& source, const fs::path& output,
                            const BakeOptions& options, Job& job) {
  ASSET_TRY(const BakedNames names, BakedNames::of(output));
  ASSET_TRY(SourceMap map, import_map(source, options.height_range, job));
  Result<BakeReport> report = bake_source(std::move(map), names, options, job);
  if (!report) return report.error().in_file(to_utf8(source));
  return report;
}

}  // namespace asset
