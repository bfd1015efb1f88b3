#include <asset/scene/map_drawer.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/tint.hpp"
#include "iso/grid.hpp"
#include "scene/map_objects.hpp"
#include "scene/map_tiles.hpp"

namespace asset {
namespace {

bool has_own_depth_layer(const MapData& map, std::size_t index) {
  const MapLayer& layer = map.layers[index];
  if (layer.kind == LayerKind::objects && index == map.actor_layer) return false;
  return std::none_of(map.layers.begin(), map.layers.end(), [&](const MapLayer& other) {
    return &other != &layer && other.depth_layer == layer.depth_layer &&
           (other.kind == LayerKind::tiles || other.kind == LayerKind::objects);
  });
}

bool shows_in(const MapLayer& layer, const MapView& view) {
  return layer.visible && (view.parallax || !layer.backdrop);
}

Vec2 parallax_shift(const MapInfo& info, const MapLayer& layer, const MapView& view) {
  if (!view.parallax) return {};
  const RectF& seen = view.visible;
  const Vec2 focus = view.focus.value_or(Vec2{seen.x + seen.width / 2, seen.y + seen.height / 2});
  const Vec2 away = focus - info.parallax_origin;
  return Vec2{(1 - layer.parallax.x) * away.x, (1 - layer.parallax.y) * away.y} +
         layer.parallax_pivot * (1 - layer.parallax_scale);
}

// The layer's own pixels that are in view.
RectF visible_part(const MapInfo& info, const MapLayer& layer, const MapView& view) {
  const RectF seen = moved(view.visible, parallax_shift(info, layer, view) * -1);
  const float scale = view.parallax ? layer.parallax_scale : 1;
  return {seen.x / scale, seen.y / scale, seen.width / scale, seen.height / scale};
}

// The blends that a layer is drawn with. Without `first`, the context's own blend stays.
struct BlendPasses {
  std::optional<Blend> first{};
  std::optional<Blend> second{};
  bool second_is_black = false;
};

BlendPasses passes_of(BlendMode mode, const MapView& view) {
  using enum BlendFactor;
  switch (mode) {
    case BlendMode::add: return {Blend::additive()};
    case BlendMode::multiply:
      if (!view.transparent_target) return {Blend::multiply()};
      return {Blend::multiply(), Blend{one_minus_target_alpha, one}};
    case BlendMode::screen: return {Blend{one, one_minus_source_color}};
    case BlendMode::exclusion:  // The first pass also excludes alpha, and the second restores it.
      return {Blend{one_minus_target_color, one_minus_source_color}, Blend::additive(), true};
    default: return {};
  }
}

}  // namespace

struct MapDrawer::State {
  MapArt art;
  RectF reach;
  DepthSorter sorter;
  // For each layer.
  std::vector<bool> alone{};
  std::vector<ObjectLayerDrawer> objects{};
  // The caller's actors, then those of the map's objects.
  std::vector<Actor> actors{};
  CellsBeforeActors cells_before_actors{};

  [[nodiscard]] LayerPass pass(const MapData& map, std::size_t layer, const MapView& view) const {
    return {map,
            art,
            cells_before_actors,
            layer,
            visible_part(map.info, map.layers[layer], view),
            view.time_us,
            alone[layer]};
  }

  void draw_layer(DrawContext& context, const LayerPass& pass, Rgba color,
                  std::span<const Actor> callers_actors) const {
    context.set_color(color);
    switch (pass.layer().kind) {
      case LayerKind::tiles: draw_tile_layer(context, pass, reach, sorter, callers_actors); break;
      case LayerKind::objects: objects[pass.index].draw(context, pass, actors, color); break;
      case LayerKind::image: draw_image_layer(context, pass); break;
      case LayerKind::data: break;
    }
  }
};

MapDrawer::MapDrawer(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
MapDrawer::MapDrawer(MapDrawer&&) noexcept = default;
MapDrawer& MapDrawer::operator=(MapDrawer&&) noexcept = default;
MapDrawer::~MapDrawer() = default;

Result<MapDrawer> MapDrawer::create(const TileMap& map, const Atlas& atlas,
                                    std::span<const Texture> pages) {
  Result<MapArt> art = MapArt::gather(map, atlas, pages);
  if (!art) return art.error().in_file(to_utf8(map.atlas_path()));
  const MapData& data = *map.data_;
  auto state = std::make_unique<State>(
      State{*std::move(art), reach_of_tiles(data), DepthSorter(data.info.projection)});
  for (std::size_t i = 0; i < data.layers.size(); ++i) {
    state->alone.push_back(has_own_depth_layer(data, i));
    state->objects.emplace_back(data, data.layers[i]);
  }
  return MapDrawer(std::move(state));
}

void MapDrawer::draw(DrawContext& context, const TileMap& map, const MapView& view,
                     std::span<Actor> actors) {
  const MapData& data = *map.data_;
  State& state = *state_;
  assert(state.objects.size() == data.layers.size());
  state.actors.assign(actors.begin(), actors.end());
  for (std::size_t i = 0; i < data.layers.size(); ++i) {
    if (shows_in(data.layers[i], view))
      state.objects[i].gather(state.pass(data, i, view), state.actors);
  }
  state.sorter.set_order(view.order);
  state.sorter.assign_z(state.actors);
  std::copy_n(state.actors.begin(), actors.size(), actors.begin());
  state.cells_before_actors.gather(data, state.sorter,
                                   view.order == DepthOrder::occlusion ? actors : actors.first(0));

  for (std::size_t i = 0; i < data.layers.size(); ++i) {
    const MapLayer& layer = data.layers[i];
    if (!shows_in(layer, view)) continue;
    const LayerPass pass = state.pass(data, i, view);
    const Rgba color = tinted(layer.color, view.color);
    const BlendPasses blends = passes_of(layer.blend, view);
    if (layer.keeps_order) state.objects[i].restore_order(state.actors);
    context.push();
    context.translate(parallax_shift(data.info, layer, view));
    if (view.parallax && layer.parallax_scale != 1)
      context.scale({layer.parallax_scale, layer.parallax_scale});
    if (blends.first) context.set_blend(blends.first);
    state.draw_layer(context, pass, color, actors);
    if (blends.second) {
      context.set_blend(blends.second);
      state.draw_layer(context, pass, blends.second_is_black ? Rgba{0, 0, 0, color.a} : color,
                       actors);
    }
    context.pop();
  }
}

RectF MapDrawer::bounds(const TileMap& map) const {
  const MapData& data = *map.data_;
  const MapView still{.parallax = false};
  RectF bounds = data.info.page;
  for (std::size_t i = 0; i < data.layers.size(); ++i) {
    const MapLayer& layer = data.layers[i];
    if (!shows_in(layer, still)) continue;
    const LayerPass pass = state_->pass(data, i, still);
    if (layer.kind == LayerKind::tiles) bounds = united(bounds, bounds_of_tile_layer(pass));
    bounds = united(bounds, ObjectLayerDrawer::bounds(pass));
    if (const MapTile* image = map.find_tile(layer.image))
      bounds = united(bounds, moved(image->visible, layer.offset));
  }
  return bounds;
}

}  // namespace asset
