#include "preview/pictures/world_picture.hpp"

#include <asset/game/sprites.hpp>
#include <asset/world/world.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "preview/pictures/painter.hpp"

namespace asset::view {
namespace {

struct PlacedMap {
  TileMap map;
  MapDrawer drawer;
  Vec2 offset;
  RectF covers{};  // In the world's pixels.
};

Result<World> choose_world(std::vector<World> worlds, const WorldChoice& choice) {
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
  World world = std::move(*found);
  if (choice.depth) {
    std::erase_if(world.maps, [&](const WorldMap& map) { return map.depth != *choice.depth; });
    if (world.maps.empty())
      return for_flag("--depth",
                      Error(codes::usage, {}, concat("no map has the depth ", *choice.depth)));
  }
  std::ranges::stable_sort(world.maps, {}, &WorldMap::depth);
  return world;
}

// A layer need be in only one of the maps.
Result<void> set_visible_in_all(std::span<PlacedMap> maps, std::span<const std::string> names,
                                bool visible) {
  for (const std::string& name : names) {
    Result<void> outcome;
    bool found = false;
    for (PlacedMap& each : maps) {
      outcome = set_layer_visible(each.map, name, visible);
      found = found || outcome.ok();
    }
    if (!found) return outcome;
  }
  return {};
}

Result<std::vector<PlacedMap>> load_maps(const World& world, const Sprites& tiles,
                                         const MapShot& shot, const LoadOptions& options) {
  std::vector<PlacedMap> maps;
  for (const WorldMap& entry : world.maps) {
    ASSET_TRY(TileMap map, load_map(entry.path, options));
    ASSET_CHECK(map.check_atlas(options));
    ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, tiles.atlas(), tiles.pages()));
    maps.push_back({std::move(map), std::move(drawer), entry.offset});
  }
  for (const auto& [names, visible] :
       {std::pair{shot.hidden_layers, false}, {shot.shown_layers, true}}) {
    if (const Result<void> set = set_visible_in_all(maps, names, visible); !set)
      return set.error().in_file(to_utf8(shot.map));
  }
  for (PlacedMap& each : maps) each.covers = moved(each.drawer.bounds(each.map), each.offset);
  return maps;
}

}  // namespace

Result<Rendering> render_world(const MapShot& shot, const WorldChoice& choice,
                               const LoadOptions& options, const Output& output, Job& job) {
  if (!shot.actors.empty()) return inapplicable_flag("--actor", "to a world");
  ASSET_TRY(std::vector<World> worlds, load_worlds(shot.map, options.files));
  ASSET_TRY(const World world, choose_world(std::move(worlds), choice));
  ASSET_TRY(Painter painter, Painter::create({}, output));
  ASSET_TRY(const Sprites tiles, world.atlas_path.empty()
                                     ? Sprites::create(painter.backend(), {})
                                     : load_sprites(painter.backend(), world.atlas_path, options));
  ASSET_TRY(std::vector<PlacedMap> maps, load_maps(world, tiles, shot, options));
  RectF bounds;
  for (const PlacedMap& each : maps) bounds = united(bounds, each.covers);

  const auto draw = [&](const MapView& whole_view, const Transform& camera) -> Result<void> {
    for (PlacedMap& each : maps) {
      if (!whole_view.parallax && !overlap(each.covers, whole_view.visible)) continue;
      MapView view = whole_view;
      view.visible = moved(view.visible, each.offset * -1);
      view.focus = view.focus.value_or(Vec2{}) - each.offset;
      DrawContext& context = painter.look_through(camera);
      context.translate(each.offset);
      each.drawer.draw(context, each.map, view);
      draw_map_overlays(context, each.map, shot.overlays, view.visible, 1 / painter.zoom());
      ASSET_CHECK(painter.flush());
    }
    return {};
  };
  ASSET_TRY(Rendering made, render_map_area(bounds, shot.view, draw, painter, output, job));
  made.summary += ", " + count_of(std::ssize(maps), "map");
  if (!world.name.empty()) made.summary += " of " + in_quotes(printable(world.name));
  made.facts.add("maps", maps.size());
  return made;
}

}  // namespace asset::view
