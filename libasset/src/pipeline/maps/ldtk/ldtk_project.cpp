#include "pipeline/maps/ldtk/ldtk_project.hpp"

#include <numeric>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset::ldtk {
namespace {

std::map<std::int32_t, JsonValue> definitions_by_uid(JsonValue list) {
  std::map<std::int32_t, JsonValue> definitions;
  for (const JsonValue entry : list.items()) {
    if (entry.expect_object()) definitions.emplace(uid_of(entry.require("uid")).value_or(0), entry);
  }
  return definitions;
}

JsonValue find_definition(const std::map<std::int32_t, JsonValue>& definitions, JsonValue uid) {
  const auto found = definitions.find(uid_of(uid).value_or(INT32_MIN));
  return found != definitions.end() ? found->second : uid[""];
}

// IntGrids need cells, and tiles can do without. So a layer of fine decoration does not change the
// unit of a game's positions.
std::int32_t choose_cell_px(const Project& project) {
  std::int32_t of_int_grids = 0;
  std::int32_t of_tiles = 0;
  std::int32_t of_entities = 0;
  for (const auto& [uid, layer] : project.layers) {
    const std::string type = text_of(layer["type"]);
    std::int32_t& side = type == "IntGrid"    ? of_int_grids
                         : type == "Entities" ? of_entities
                                              : of_tiles;
    side = std::gcd(side, layer.require("gridSize").integer(1, max_tile_px).value_or(1));
  }
  for (const std::int32_t side : {of_int_grids, of_tiles, of_entities}) {
    if (side != 0) return side;
  }
  return project.root["defaultGridSize"].integer(1, max_tile_px).value_or(16);
}

Result<void> check_height_layer(const Project& project) {
  const std::string& wanted = project.options.height_layer;
  if (wanted.empty()) return {};
  std::vector<std::string_view> names;
  for (const auto& [uid, layer] : project.layers) {
    if (text_of(layer["type"]) == "IntGrid")
      names.push_back(layer["identifier"].string().value_or(""));
  }
  if (std::ranges::find(names, wanted) != names.end()) return {};
  return for_flag("--height-layer",
                  Error(codes::usage, {}, "no IntGrid layer is named " + in_quotes(wanted),
                        names.empty() ? "leave it out" : "use one of " + join(names, ", ")));
}

// `entry` is a world, or the root of a project that has only one.
SourceWorld read_world(const std::shared_ptr<Project>& project, JsonValue entry) {
  SourceWorld world{text_of(entry["identifier"])};
  project->names_by_iid[text_of(entry["iid"])] = world.name;
  // Linear layouts store no positions, and nor did the versions before layouts.
  const std::string layout = text_of(entry["worldLayout"]);
  const bool is_linear = layout != "Free" && layout != "GridVania";
  Point next;
  for (const JsonValue level : entry.require("levels").items()) {
    if (!level.expect_object()) continue;
    SourceWorldMap map{text_of(level.require("identifier")), text_of(level["iid"]), level.place()};
    map.position = is_linear ? next : Point{pixels_of(level["worldX"]), pixels_of(level["worldY"])};
    map.depth = pixels_of(level["worldDepth"]);
    map.import = [project, level] { return import_level(*project, level); };
    const bool is_vertical = layout == "LinearVertical";
    std::int32_t& edge = is_vertical ? next.y : next.x;
    edge = std::clamp(edge + pixels_of(level[is_vertical ? "pxHei" : "pxWid"]), 0, 1 << 30);
    project->names_by_iid[map.id] = map.name;
    world.maps.push_back(std::move(map));
  }
  return world;
}

}  // namespace

Project::Project(JsonDocument parsed, const MapImportOptions& import_options, Job& import_job)
    : document(std::move(parsed)),
      root(document, import_job.log),
      folder(path_from_utf8(document.file).parent_path()),
      options(import_options),
      job(import_job),
      tilesets(root["defs"]["tilesets"], folder, job),
      layers(definitions_by_uid(root["defs"]["layers"])),
      entities(definitions_by_uid(root["defs"]["entities"])) {
  cell_px = choose_cell_px(*this);
}

JsonValue Project::layer_definition(JsonValue uid) const { return find_definition(layers, uid); }

JsonValue Project::entity_definition(JsonValue uid) const { return find_definition(entities, uid); }

Result<std::vector<SourceWorld>> import_project(JsonDocument document,
                                                const MapImportOptions& options, Job& job) {
  const auto project = std::make_shared<Project>(std::move(document), options, job);
  ASSET_CHECK(check_height_layer(*project));
  std::vector<SourceWorld> worlds;
  for (const JsonValue entry : unless_null(project->root["worlds"]).items()) {
    if (entry.expect_object()) worlds.push_back(read_world(project, entry));
  }
  if (worlds.empty() || !unless_null(project->root["levels"]).items().empty())
    worlds.insert(worlds.begin(), read_world(project, project->root));
  project->names_by_iid.erase("");
  return worlds;
}

}  // namespace asset::ldtk
