#include "pipeline/maps/world/import_source.hpp"

#include <set>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"
#include "pipeline/maps/world/tiled_world.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using SourceWorlds = std::vector<SourceWorld>;

// Spares large Tiled maps and sheets of heights a parse.
bool may_hold_worlds(std::span<const std::byte> bytes) {
  const std::string start = decode_text(bytes.first(std::min<std::size_t>(bytes.size(), 4096)));
  if (!trim(start).starts_with('{') && !trim(start).starts_with('/')) return false;
  const std::string text = decode_text(bytes);
  return std::ranges::any_of(
      std::array{"\"defs\"", "\"layerInstances\"", "\"maps\"", "\"patterns\"", "\"world\""},
      [&](const char* key) { return text.find(key) != std::string::npos; });
}

// Returns none if the file is of another kind.
Result<SourceWorlds> import_worlds(const fs::path& path, std::span<const std::byte> bytes,
                                   const MapImportOptions& options, Job& job) {
  if (!may_hold_worlds(bytes)) return SourceWorlds();
  ASSET_TRY(JsonDocument document, parse_json(bytes, to_utf8(path), JsonSyntax::typed));
  DiagnosticList ignored;
  const JsonValue root(document, ignored);
  if (root["defs"] && (root["levels"] || root["worlds"]))
    return ldtk::import_project(std::move(document), options, job);
  if (root["layerInstances"]) {
    return Error(codes::wrong_kind, {},
                 "this is one level of an LDtk project, which has its tilesets",
                 "bake the .ldtk file with --level " +
                     std::string(root["identifier"].string().value_or("NAME")));
  }
  const bool is_tiled_world =
      !root["layers"] && (root["maps"] || root["patterns"] || root["type"].string() == "world");
  if (!is_tiled_world || !options.height_layer.empty()) return SourceWorlds();
  ASSET_TRY(SourceWorld world, import_tiled_world(document, bytes, job));
  return SourceWorlds{std::move(world)};
}

// Maps from different folders may have one name, and some disks ignore letter case.
template <class Named>
void make_names_unique(std::vector<Named>& all) {
  std::set<std::string> taken;
  std::map<std::string, int> uses;
  for (Named& each : all) {
    const std::string name = each.name;
    while (!taken.insert(lower_ascii(each.name)).second)
      each.name = concat(name, '-', 1 + ++uses[lower_ascii(name)]);
  }
}

Result<SourceMap> import_one_level(const SourceWorlds& worlds, std::string_view wanted) {
  std::vector<std::string> names;
  std::vector<std::string> found_names;
  const SourceWorldMap* found = nullptr;
  for (const SourceWorld& world : worlds) {
    for (const SourceWorldMap& map : world.maps) {
      const std::string whole = concat(world.name, '/', map.name);
      names.push_back(map.name);
      if (wanted != map.name && wanted != whole && wanted != map.id) continue;
      found = &map;
      found_names.push_back(whole);
    }
  }
  if (found_names.size() == 1) return found->import();
  const std::vector<std::string>& listed = found != nullptr ? found_names : names;
  std::vector<std::string_view> choices(listed.begin(), listed.end());
  std::string remedy = found != nullptr ? "" : suggest(wanted, choices);
  constexpr std::size_t max_listed = 12;
  if (choices.size() > max_listed) {
    choices.resize(max_listed);
    choices.emplace_back("...");
  }
  if (remedy.empty())
    remedy = choices.empty() ? "leave it out" : "use one of " + join(choices, ", ");
  return for_flag("--level", Error(codes::usage, {},
                                   concat(found != nullptr ? "several levels are" : "no level is",
                                          " named ", in_quotes(wanted)),
                                   remedy));
}

Result<MapSource> read_source(const fs::path& path, const MapImportOptions& options,
                              std::string_view level, Job& job) {
  ASSET_TRY(Bytes bytes, job.inputs.read(path));
  ASSET_TRY(SourceWorlds worlds,
            options.height_range ? SourceWorlds() : import_worlds(path, bytes, options, job));
  ASSET_CHECK(job.log.verdict());
  if (worlds.empty()) {
    if (!options.height_layer.empty())
      return Error(codes::usage, {}, "--height-layer applies only to an LDtk project",
                   "leave it out");
    if (!level.empty())
      return Error(codes::usage, {}, "--level applies only to an LDtk project or a world",
                   "leave it out");
    ASSET_TRY(SourceMap map, import_map(path, std::move(bytes), options.height_range, job));
    return MapSource(std::move(map));
  }
  std::int64_t count = 0;
  make_names_unique(worlds);
  for (SourceWorld& world : worlds) {
    count += std::ssize(world.maps);
    make_names_unique(world.maps);
  }
  if (count > max_world_maps)
    return Error(codes::over_limit, {},
                 concat(count, " maps exceed the limit of ", max_world_maps));
  if (level.empty()) return MapSource(std::move(worlds));
  ASSET_TRY(SourceMap map, import_one_level(worlds, level));
  return MapSource(std::move(map));
}

}  // namespace

Result<MapSource> import_source(const fs::path& path, const MapImportOptions& options,
                                std::string_view level, Job& job) {
  Result<MapSource> source = read_source(path, options, level, job);
  if (!source) return source.error().in_file(to_utf8(path));
  ASSET_CHECK(job.log.verdict());
  return source;
}

}  // namespace asset
