#include "preview/pictures/placed_world.hpp"

#include <asset/world/world.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset::view {
namespace {

Result<World> choose_world(const std::vector<World>& worlds, const WorldChoice& choice) {
  std::vector<std::string_view> names;
  for (const World& world : worlds) {
    if (!world.name.empty()) names.push_back(world.name);
  }
  const auto found =
      choice.name.empty() ? worlds.begin() : std::ranges::find(worlds, choice.name, &World::name);
  if (found == worlds.end()) {
    return for_flag("--world",
                    Error(codes::usage, {}, "no world is named " + in_quotes(choice.name),
                          names.empty() ? "leave it out" : "use one of " + join(names, ", ")));
  }
  World world = *found;
  if (choice.depth) {
    std::erase_if(world.maps, [&](const WorldMap& map) { return map.depth != *choice.depth; });
    if (world.maps.empty())
      return for_flag("--depth",
                      Error(codes::usage, {}, concat("no map has the depth ", *choice.depth)));
  }
  std::ranges::stable_sort(world.maps, {}, &WorldMap::depth);
  return world;
}

}  // namespace

RectF PlacedMap::covers() const { return moved(drawer.bounds(map), offset); }

MapView PlacedMap::own_view(MapView view) const {
  view.visible = moved(view.visible, offset * -1);
  if (view.focus) view.focus = *view.focus - offset;
  return view;
}

Result<PlacedWorld> load_placed_world(const BuiltFile& index, const WorldChoice& choice,
                                      Backend& backend) {
  const LoadOptions& options = index.options;
  ASSET_TRY(const std::vector<World> worlds, load_worlds(index.path, options.files));
  ASSET_TRY(const World world, choose_world(worlds, choice));
  ASSET_TRY(const Sprites tiles, world.atlas_path.empty()
                                     ? Sprites::create(backend, {})
                                     : load_sprites(backend, world.atlas_path, options));
  PlacedWorld placed{world.name, tiles};
  for (const WorldMap& entry : world.maps) {
    ASSET_TRY(TileMap map, load_map(entry.path, options));
    ASSET_CHECK(map.check_atlas(options));
    ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, tiles.atlas(), tiles.pages()));
    placed.maps.push_back(
        {entry.name, entry.depth, std::move(map), std::move(drawer), entry.offset});
  }
  for (const World& other : worlds) {
    if (other.name != world.name) placed.other_worlds.push_back(other.name);
  }
  return placed;
}

}  // namespace asset::view
