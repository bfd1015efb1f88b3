#include "isobake/world_file.hpp"

#include <asset/scene/map_drawer.hpp>
#include <set>

#include "core/try.hpp"
#include "iso/map_data.hpp"
#include "pipeline/maps/bake/map_writer.hpp"
#include "world/formats.hpp"

namespace asset::isobake {
namespace {

Json describe_world_map(const World& world, const WorldMap& map, std::string& listing) {
  std::string line = concat("map ", in_quotes(map.name), ": ", map.bounds.size(), " px at (",
                            map.bounds.x, ", ", map.bounds.y, ')');
  if (map.depth != 0) line += concat(", depth ", map.depth);
  std::vector<Json> neighbors;
  for (const auto& [index, side] : map.neighbors) {
    const std::string_view side_name = world_side_names[static_cast<std::size_t>(side)];
    line +=
        concat(neighbors.empty() ? "; " : ", ", side_name, ' ', in_quotes(world.maps[index].name));
    neighbors.push_back(JsonObject().add("name", world.maps[index].name).add("side", side_name));
  }
  listing += printable(line) + '\n';
  return JsonObject()
      .add("name", map.name)
      .add("id", map.id)
      .add("map", to_utf8(map.path))
      .add("bounds", map.bounds)
      .add("depth", map.depth)
      .add("neighbors", Json::list(neighbors));
}

Result<void> check_world_map(const WorldMap& entry, const Atlas& atlas,
                             const LoadOptions& options) {
  ASSET_CHECK(read_linked({entry.path, entry.crc32}, options));
  ASSET_TRY(const TileMap map, load_map(entry.path, options));
  ASSET_CHECK(map.check_atlas(options));
  ASSET_CHECK(MapDrawer::create(map, atlas, {}));
  return {};
}

}  // namespace

cli::Outcome describe_worlds(const std::string& file, std::span<const World> worlds) {
  cli::Outcome outcome;
  std::vector<Json> entries;
  std::int64_t count = 0;
  for (const World& world : worlds) {
    if (!world.name.empty()) outcome.listing += printable("world " + in_quotes(world.name)) + '\n';
    std::vector<Json> maps;
    maps.reserve(world.maps.size());
    for (const WorldMap& map : world.maps)
      maps.push_back(describe_world_map(world, map, outcome.listing));
    count += std::ssize(maps);
    entries.push_back(JsonObject()
                          .add("name", world.name)
                          .add("properties", properties_json(world.properties))
                          .add("maps", Json::list(maps)));
  }
  outcome.summary =
      concat(file, ": ", count_of(count, "map"), " in ", count_of(std::ssize(worlds), "world"));
  outcome.json.add("worlds", Json::list(entries));
  return outcome;
}

Result<cli::Outcome> check_worlds(const std::string& file, std::span<const World> worlds,
                                  const LoadOptions& options, Job& job) {
  const std::filesystem::path& atlas = worlds.front().atlas_path;
  ASSET_TRY(const LoadedAtlas art, atlas.empty() ? LoadedAtlas() : load_atlas(atlas, options));
  std::set<std::string> reported;  // Every map finds a fault of the atlas.
  std::int64_t count = 0;
  for (const World& world : worlds) {
    count += std::ssize(world.maps);
    for (const WorldMap& map : world.maps) {
      const Result<void> sound = check_world_map(map, art.atlas, options);
      if (sound) continue;
      const Error fault = sound.error().in_file(to_utf8(map.path));
      if (reported.insert(to_string(fault)).second) fault.write_to(job.log);
    }
  }
  ASSET_CHECK(job.log.verdict());
  return cli::Outcome{.summary = concat(file, ": sound, with ", count_of(count, "map"), " in ",
                                        count_of(std::ssize(worlds), "world")),
                      .json = JsonObject().add("worlds", worlds.size()).add("maps", count)};
}

}  // namespace asset::isobake
