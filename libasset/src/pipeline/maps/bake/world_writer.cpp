#include "pipeline/maps/bake/world_writer.hpp"

#include "pipeline/maps/bake/map_writer.hpp"
#include "world/formats.hpp"

namespace asset {
namespace {

Json world_map_json(const WorldMap& map) {
  JsonObject entry;
  entry.add("name", map.name);
  if (!map.id.empty()) entry.add("id", map.id);
  entry.add("file", to_utf8(map.path)).add("crc32", map.crc32);
  entry.add("bounds", map.bounds).add("offset", map.offset);
  if (map.depth != 0) entry.add("depth", map.depth);
  std::vector<Json> neighbors;
  neighbors.reserve(map.neighbors.size());
  for (const auto& [index, side] : map.neighbors) {
    neighbors.push_back(JsonObject()
                            .add("map", index)
                            .add("side", world_side_names[static_cast<std::size_t>(side)]));
  }
  if (!neighbors.empty()) entry.add("neighbors", Json::list(neighbors));
  return entry;
}

}  // namespace

std::string format_worlds(std::span<const World> worlds) {
  JsonObject root;
  root.add("format", "libasset.world").add("version", world_version);
  if (!worlds.front().atlas_path.empty()) root.add("atlas", to_utf8(worlds.front().atlas_path));
  std::vector<Json> entries;
  for (const World& world : worlds) {
    JsonObject entry;
    if (!world.name.empty()) entry.add("name", world.name);
    if (!world.properties.empty()) entry.add("properties", properties_json(world.properties));
    if (!world.source_folder.empty()) entry.add("sourceFolder", to_utf8(world.source_folder));
    std::vector<Json> maps;
    maps.reserve(world.maps.size());
    for (const WorldMap& map : world.maps) maps.push_back(world_map_json(map));
    entries.push_back(entry.add("maps", Json::list_by_line(maps, 3)));
  }
  return Json(root.add_line("worlds", Json::list_by_line(entries, 2), 1)).text() + '\n';
}

}  // namespace asset
