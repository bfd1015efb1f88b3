#include <algorithm>
#include <asset/world/world.hpp>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/property_reader.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

std::filesystem::path path_in(const std::filesystem::path& folder, JsonValue name) {
  return normal_path(folder / path_from_utf8(name.string().value_or("")));
}

WorldMap read_world_map(JsonValue entry, const std::filesystem::path& folder, std::size_t count) {
  WorldMap map;
  if (!entry.expect_object()) return map;
  map.name = entry.require("name").string().value_or("");
  map.id = entry["id"].string().value_or("");
  map.path = path_in(folder, entry.require("file"));
  map.crc32 = entry.require("crc32").integer(0U, UINT32_MAX).value_or(0);
  if (const auto four = entry.require("bounds").tuple<std::int32_t, 4>(-max_world_px, max_world_px))
    map.bounds = {(*four)[0], (*four)[1], (*four)[2], (*four)[3]};
  if (map.bounds.width < 0 || map.bounds.height < 0)
    entry["bounds"].report_expected("a size that is not negative");
  if (const auto pair = entry.require("offset").tuple<float, 2>(-2e9F, 2e9F))
    map.offset = {(*pair)[0], (*pair)[1]};
  map.depth = entry["depth"].integer(-max_world_px, max_world_px).value_or(0);
  for (const JsonValue neighbor : entry["neighbors"].items()) {
    if (!neighbor.expect_object()) continue;
    map.neighbors.push_back(
        {neighbor.require("map").integer<std::size_t>(0, count - 1).value_or(0),
         static_cast<WorldSide>(neighbor.require("side").choice(world_side_names).value_or(0))});
  }
  return map;
}

}  // namespace

const WorldMap* World::find_map(std::string_view name_or_id) const noexcept {
  const auto found = std::find_if(maps.begin(), maps.end(), [&](const WorldMap& map) {
    return map.name == name_or_id || (!map.id.empty() && map.id == name_or_id);
  });
  return found != maps.end() ? &*found : nullptr;
}

void World::maps_touching(const RectF& area, std::vector<const WorldMap*>& found) const {
  const double right = double{area.x} + area.width;
  const double bottom = double{area.y} + area.height;
  found.clear();
  for (const WorldMap& map : maps) {
    const Rect& bounds = map.bounds;
    if (bounds.x <= right && double{area.x} <= bounds.right() && bounds.y <= bottom &&
        double{area.y} <= bounds.bottom())
      found.push_back(&map);
  }
}

Result<std::vector<World>> load_worlds(const std::filesystem::path& path, FileReader* files) {
  ASSET_TRY(const Bytes bytes, files != nullptr ? files->read(path) : DiskFileReader().read(path));
  ASSET_TRY(const auto document, parse_json(bytes, to_utf8(path), JsonSyntax::strict));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!expect_format(root, "world", world_version, JsonSyntax::strict)) return Error(faults);
  const std::filesystem::path folder = path.parent_path();
  std::vector<World> worlds;
  for (const JsonValue entry : root.require("worlds").items()) {
    if (!entry.expect_object()) continue;
    World& world = worlds.emplace_back();
    world.name = entry["name"].string().value_or("");
    world.properties = read_properties(entry["properties"]);
    world.source_folder = path_in(folder, entry["sourceFolder"]);
    if (root["atlas"]) world.atlas_path = path_in(folder, root["atlas"]);
    const auto maps = entry.require("maps").items();
    for (const JsonValue map : maps) world.maps.push_back(read_world_map(map, folder, maps.size()));
  }
  if (worlds.empty() && !faults.has_errors()) root["worlds"].report_expected("at least one world");
  if (faults.has_errors()) return Error(faults);
  return worlds;
}

Result<World> load_world(const std::filesystem::path& path, FileReader* files) {
  ASSET_TRY(std::vector<World> worlds, load_worlds(path, files));
  return std::move(worlds.front());
}

}  // namespace asset
