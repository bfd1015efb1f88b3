#include "pipeline/maps/bake/bake_map.hpp"

#include <set>

#include "core/inflate.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/bake/depth_writer.hpp"
#include "pipeline/maps/bake/map_writer.hpp"
#include "pipeline/maps/bake/prepare_maps.hpp"
#include "pipeline/maps/bake/shared_atlas.hpp"
#include "pipeline/maps/bake/world_writer.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

class BakedNames {
 public:
  static Result<BakedNames> of(const fs::path& output) {
    std::string name = to_utf8(output.filename());
    for (const std::string_view suffix :
         {".world.json", ".map.json", ".depth.json", ".depth.bin"}) {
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

  [[nodiscard]] fs::path with(std::string_view suffix) const {
    return fs::path(stem_) += path_from_utf8(suffix);
  }
  /// The names of one map of a world.
  [[nodiscard]] BakedNames of_part(std::string_view part) const {
    BakedNames names;
    names.stem_ = with(concat('.', part));
    return names;
  }
  [[nodiscard]] MapLink link_to(const fs::path& file, std::optional<std::uint32_t> crc32) const {
    return {to_utf8(whole_path(file).lexically_proximate(whole_path(stem_).parent_path())), crc32};
  }

 private:
  fs::path stem_;
};

// What the previous bake of this name wrote, as its map tells. Only its own parts have checksums.
std::vector<ListedFile> files_of_previous_map(const BakedNames& names, const BakedNames& of_atlas) {
  const Result<JsonDocument> document = read_previous_json(names.with(".map.json"));
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  std::vector<ListedFile> files;
  for (const auto& [key, part] : {std::pair{"atlas", of_atlas.with(manifest_suffix)},
                                  {"depth", names.with(".depth.json")},
                                  {"depth", names.with(".depth.bin")}}) {
    const auto crc32 = root[key]["crc32"].integer<std::uint32_t>(0, UINT32_MAX);
    if (!crc32 || root[key]["file"].string() != to_utf8(part.filename())) continue;
    files.push_back({part, crc32});
  }
  return files;
}

// An index that was copied or edited may name maps that were never this world's.
std::vector<ListedFile> files_of_previous_worlds(const BakedNames& names) {
  Disk disk;
  const Result<std::vector<World>> worlds = load_worlds(names.with(world_suffix), &disk);
  if (!worlds) return {};
  const std::string prefix = to_utf8(names.with(".").filename());
  std::vector<ListedFile> files;
  for (const World& world : *worlds) {
    for (const WorldMap& map : world.maps) {
      const std::string file = to_utf8(map.path.filename());
      const fs::path beside = names.with(world_suffix).parent_path() / map.path.filename();
      const Result<BakedNames> own = BakedNames::of(beside);
      if (!own || !file.starts_with(prefix) || !is_same_file(map.path, own->with(".map.json")))
        continue;
      files.push_back({beside, map.crc32});
      for (ListedFile& part : files_of_previous_map(*own, names)) files.push_back(std::move(part));
    }
  }
  return files;
}

std::vector<ListedFile> files_of_previous_bake(const BakedNames& names, bool is_world) {
  std::vector<ListedFile> files =
      is_world ? files_of_previous_worlds(names) : files_of_previous_map(names, names);
  const fs::path atlas = names.with(manifest_suffix);
  if (std::ranges::find(files, atlas, &ListedFile::path) == files.end()) return files;
  for (ListedFile& file : files_of_atlas(atlas)) files.push_back(std::move(file));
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

// Returns a part of a file's name that every system accepts, and that no other map has.
std::string part_name(const std::string& name, std::set<std::string>& taken) {
  std::string plain = name;
  const auto is_unfit = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(plain, is_unfit, '_');
  std::string part = plain;
  for (int count = 2; !taken.insert(lower_ascii(part)).second; ++count)
    part = concat(plain, '-', count);
  return part;
}

// Adds the files of a bake to an output set.
class BakeWriter {
 public:
  BakeWriter(PreparedMaps prepared, const BakedNames& names, const BakeOptions& options,
             OutputSet& outputs, Job& job)
      : prepared_(std::move(prepared)),
        names_(names),
        options_(options),
        outputs_(outputs),
        job_(job) {}

  /// `main` is the map or the index, which owns the other files. `atlas` is empty without art.
  Result<BakeReport> add_all(const fs::path& main, const fs::path& atlas) {
    const bool is_world = !prepared_.worlds.empty();
    std::vector<ListedFile> previous = files_of_previous_bake(names_, is_world);
    const bool was_own =
        !atlas.empty() && std::ranges::any_of(previous, [&](const ListedFile& file) {
          return is_same_file(file.path, atlas);
        });
    outputs_.set_owner(main, std::move(previous));
    report_.atlas = atlas;
    if (!atlas.empty()) ASSET_CHECK(add_tile_atlas(atlas, was_own));
    outputs_.set_owner(main);
    if (is_world) {
      ASSET_CHECK(add_worlds(main));
    } else {
      take_over_previous_tables(names_, outputs_);
      ASSET_CHECK(add_map(prepared_.maps.front(), names_));
    }
    return std::move(report_);
  }

 private:
  Result<void> add_tile_atlas(const fs::path& manifest, bool was_own) {
    const bool shared = !options_.shared_atlas.empty();
    PackSettings settings = options_.packing;
    atlas_link_ = names_.link_to(manifest, std::nullopt);
    std::optional<SharedAtlas> joined;
    if (shared) {
      ASSET_TRY(joined, join_shared_atlas(manifest, was_own, settings, prepared_));
      // An atlas that was the map's own would be removed unless it is added again.
      if (!joined->gains && !was_own) return {};
      ASSET_TRY(settings, with_exports_of(manifest, settings, job_.log));
      outputs_.set_owner(manifest, files_of_atlas(manifest));
    }
    ASSET_TRY(PackedAtlas atlas,
              pack_tile_art(std::move(prepared_.art), settings, options_.pages_may_grow, job_));
    if (joined) {
      atlas.map_tiles = std::move(joined->tiles);
      atlas.manifest.scale = joined->scale;
    }
    if (outputs_.is_in_memory()) settings.effort = Effort::fast;
    ASSET_TRY(const AddedAtlas added, add_atlas({&atlas, 1}, manifest, settings, outputs_, job_));
    report_.costs = added.costs;
    report_.cuts = cut_savings_of(atlas);
    if (!shared) atlas_link_.crc32 = added.manifest_crc32;
    return {};
  }

  // Returns the checksum of the map's file.
  Result<std::uint32_t> add_map(const PreparedMap& prepared, const BakedNames& names) {
    const auto& [map, tables, actor_layer] = prepared;
    BakedMapReport& report = report_.maps.emplace_back(
        BakedMapReport{.depth = names.with(options_.binary ? ".depth.bin" : ".depth.json"),
                       .grid = map.grid,
                       .tables = tables.size(),
                       .chunks = tables.front().chunk_count()});
    const std::string depth =
        options_.binary ? format_binary_depth(tables) : format_json_depth(tables);
    ASSET_CHECK(outputs_.add(report.depth, bytes_of(depth)));
    if (map.heights_alone) return 0U;

    MapLinks links{names.link_to(report.depth, crc32_of(bytes_of(depth))),
                   map.tiles.empty() ? MapLink() : atlas_link_};
    if (map.source_folder) links.source_folder = names.link_to(*map.source_folder, {}).file;
    report.map = names.with(".map.json");
    report.layers = map.layers.size();
    report.tiles = map.tiles.size();
    report.actor_layer = map.layers[actor_layer].layer.name;
    for (const SourceLayer& source : map.layers) report.objects += source.layer.objects.size();
    const std::string text = format_map(map, tables, actor_layer, links);
    ASSET_CHECK(outputs_.add(report.map, bytes_of(text)));
    return crc32_of(bytes_of(text));
  }

  Result<void> add_worlds(const fs::path& index) {
    std::set<std::string> taken;
    auto prepared = prepared_.maps.begin();
    for (World& world : prepared_.worlds) {
      world.atlas_path = path_from_utf8(atlas_link_.file);
      if (!world.source_folder.empty())
        world.source_folder = path_from_utf8(names_.link_to(world.source_folder, {}).file);
      const std::string prefix = prepared_.worlds.size() > 1 ? world.name + '.' : "";
      for (WorldMap& map : world.maps) {
        ASSET_TRY(map.crc32,
                  add_map(*prepared++, names_.of_part(part_name(prefix + map.name, taken))));
        report_.maps.back().name = map.name;
        map.path = report_.maps.back().map.filename();
      }
    }
    report_.world = index;
    report_.worlds = prepared_.worlds.size();
    return outputs_.add(index, bytes_of(format_worlds(prepared_.worlds)));
  }

  PreparedMaps prepared_;
  const BakedNames& names_;
  const BakeOptions& options_;
  OutputSet& outputs_;
  Job& job_;
  MapLink atlas_link_;
  BakeReport report_;
};

Result<BakeReport> write_maps(PreparedMaps prepared, const BakedNames& names,
                              const BakeOptions& options, Job& job, FilesInMemory* memory) {
  const bool has_art = !prepared.art.sprites.empty();
  const bool shared = has_art && !options.shared_atlas.empty();
  const fs::path main = names.with(prepared.worlds.empty() ? ".map.json" : world_suffix);
  ASSET_TRY(const fs::path atlas,
            manifest_path_for(shared ? options.shared_atlas : names.with(manifest_suffix)));
  OutputSet outputs(shared ? atlas : main, job, memory);
  if (shared) ASSET_CHECK(outputs.reserve());
  BakeWriter writer(std::move(prepared), names, options, outputs, job);
  ASSET_TRY(BakeReport report, writer.add_all(main, has_art ? atlas : fs::path()));
  ASSET_CHECK(outputs.commit());
  report.changed_files = outputs.changed_count();
  return report;
}

}  // namespace

Result<BakeReport> bake_map(const fs::path& source, const fs::path& output,
                            const BakeOptions& options, Job& job, FilesInMemory* memory) {
  ASSET_TRY(const BakedNames names, BakedNames::of(output));
  ASSET_TRY(PreparedMaps prepared, prepare_maps(source, options, job));
  Result<BakeReport> report = write_maps(std::move(prepared), names, options, job, memory);
  if (!report) return report.error().in_file(to_utf8(source));
  return report;
}

}  // namespace asset
