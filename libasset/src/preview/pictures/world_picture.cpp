#include "preview/pictures/world_picture.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "preview/pictures/painter.hpp"

namespace asset::view {
namespace {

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

}  // namespace

Result<Rendering> render_world(const MapShot& shot, const WorldChoice& choice, const Output& output,
                               Job& job) {
  if (!shot.actors.empty()) {
    return Error(codes::usage, {}, "--actor does not apply to a world",
                 "name one of its maps, or choose one of a source with --level");
  }
  ASSET_TRY(Painter painter, Painter::create({}, output));
  ASSET_TRY(PlacedWorld world, load_placed_world(shot.map, choice, painter.backend()));
  for (const auto& [names, visible] :
       {std::pair{shot.hidden_layers, false}, {shot.shown_layers, true}}) {
    if (const Result<void> set = set_visible_in_all(world.maps, names, visible); !set)
      return set.error().in_file(to_utf8(shot.map.path));
  }
  std::vector<RectF> covers;
  RectF bounds;
  for (const PlacedMap& each : world.maps)
    bounds = united(bounds, covers.emplace_back(each.covers()));

  const auto draw = [&](const MapView& whole_view, const Transform& camera) -> Result<void> {
    for (std::size_t i = 0; i < covers.size(); ++i) {
      if (!whole_view.parallax && !overlap(covers[i], whole_view.visible)) continue;
      PlacedMap& each = world.maps[i];
      const MapView view = each.own_view(whole_view);
      DrawContext& context = painter.look_through(camera);
      context.translate(each.offset);
      each.drawer.draw(context, each.map, view);
      draw_map_overlays(context, each.map, shot.overlays, view.visible, 1 / painter.zoom());
      ASSET_CHECK(painter.flush());
    }
    return {};
  };
  ASSET_TRY(Rendering made, render_map_area(bounds, shot.view, draw, painter, output, job));
  made.summary += ", " + count_of(std::ssize(world.maps), "map");
  if (!world.name.empty()) made.summary += " of " + in_quotes(printable(world.name));
  made.facts.add("maps", world.maps.size());
  return made;
}

}  // namespace asset::view
