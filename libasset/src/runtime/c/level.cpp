// A level's parts: layers, cells, tiles, objects and properties.

#include "c/handles.hpp"
#include "c/values.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "game/level_access.hpp"

using namespace asset;
using namespace asset::c;

static_assert(ASSET_DATA_LAYER == static_cast<int>(LayerKind::data) &&
              ASSET_TILE_OBJECT == static_cast<int>(ObjectShape::tile) &&
              sizeof(asset_vec2) == sizeof(Vec2));

namespace {

const asset_properties* properties_handle(const Properties& properties) noexcept {
  return reinterpret_cast<const asset_properties*>(&properties);
}

const Properties& properties_of(const asset_properties* handle) noexcept {
  return *reinterpret_cast<const Properties*>(handle);
}

asset_object describe(const MapObject& object) noexcept {
  return {.name = object.name.c_str(),
          .class_name = object.class_name.c_str(),
          .text = object.text.c_str(),
          .properties = properties_handle(object.properties),
          .points = reinterpret_cast<const asset_vec2*>(object.points.data()),
          .point_count = size_of(object.points),
          .id = object.id,
          .shape = static_cast<std::int32_t>(object.shape),
          .position = to_c(object.position),
          .size = to_c(object.size),
          .rotation_degrees = object.rotation_degrees,
          .tile = object.tile,
          .visible = object.visible};
}

}  // namespace

asset_level* asset_level_load(asset_loader* loader, const char* path, const asset_sprites* tiles) {
  ASSET_NOT_NULL(loader, path);
  return guarded([&]() -> Result<asset_level*> {
    const Sprites* shared = tiles != nullptr ? &tiles->sprites : nullptr;
    ASSET_TRY(Level level, LevelAccess::load(loader->backend, path_from_utf8(path), shared,
                                             {.files = loader->host.get()}, loader->load_page));
    return new asset_level{loader->host, tiles != nullptr ? tiles->host : nullptr,
                           std::move(level)};
  });
}

void asset_level_free(asset_level* level) { delete level; }

bool asset_level_advance(asset_level* level, double seconds) {
  ASSET_NOT_NULL(level);
  ASSET_TIME_STEP(seconds);
  level->level.advance(time_of(seconds));
  return true;
}

bool asset_level_map(const asset_level* level, asset_map* out) {
  ASSET_NOT_NULL(level, out);
  const TileMap& map = level->level.map();
  const MapInfo& info = map.info();
  *out = {.class_name = info.class_name.c_str(),
          .properties = properties_handle(info.properties),
          .tile_width = info.projection.tile.width,
          .tile_height = info.projection.tile.height,
          .layer_count = size_of(map.layers()),
          .actor_layer = static_cast<std::int32_t>(map.actor_layer()),
          .background = to_c(info.background)};
  return true;
}

bool asset_level_bounds(const asset_level* level, asset_rect* out) {
  ASSET_NOT_NULL(level, out);
  return guarded([&] { *out = to_c(level->level.bounds()); });
}

int32_t asset_level_find_layer(const asset_level* level, const char* name) {
  ASSET_NOT_NULL(level, name);
  return guarded([&]() -> Result<std::int32_t> {
    ASSET_TRY(const std::size_t layer, level->level.map().find_layer(name));
    return static_cast<std::int32_t>(layer);
  });
}

bool asset_level_layer(const asset_level* level, int32_t layer, asset_layer* out) {
  ASSET_NOT_NULL(level, out);
  const TileMap& map = level->level.map();
  ASSET_INDEX(layer, map.layers().size());
  const MapLayer& found = map.layers()[layer];
  const DepthTable* ground = map.ground(layer);
  *out = {.name = found.name.c_str(),
          .class_name = found.class_name.c_str(),
          .properties = properties_handle(found.properties),
          .kind = static_cast<std::int32_t>(found.kind),
          .object_count = size_of(found.objects),
          .cells = to_c(ground != nullptr ? ground->covered() : Rect{}),
          .visible = found.visible};
  return true;
}

bool asset_level_show_layer(asset_level* level, int32_t layer, bool visible) {
  ASSET_NOT_NULL(level);
  ASSET_INDEX(layer, level->level.map().layers().size());
  level->level.map().set_layer_visible(layer, visible);
  return true;
}

bool asset_level_object(const asset_level* level, int32_t layer, int32_t index, asset_object* out) {
  ASSET_NOT_NULL(level, out);
  const auto layers = level->level.map().layers();
  ASSET_INDEX(layer, layers.size());
  ASSET_INDEX(index, layers[layer].objects.size());
  *out = describe(layers[layer].objects[index]);
  return true;
}

bool asset_level_show_object(asset_level* level, int32_t layer, int32_t index, bool visible) {
  ASSET_NOT_NULL(level);
  TileMap& map = level->level.map();
  ASSET_INDEX(layer, map.layers().size());
  ASSET_INDEX(index, map.layers()[layer].objects.size());
  map.set_object_visible(layer, index, visible);
  return true;
}

bool asset_level_cell(const asset_level* level, int32_t layer, int32_t x, int32_t y,
                      uint32_t* out) {
  ASSET_NOT_NULL(level, out);
  ASSET_INDEX(layer, level->level.map().layers().size());
  *out = level->level.map().cell(layer, {x, y}).tile;
  return true;
}

bool asset_level_set_cell(asset_level* level, int32_t layer, int32_t x, int32_t y, uint32_t tile) {
  ASSET_NOT_NULL(level);
  ASSET_INDEX(layer, level->level.map().layers().size());
  return guarded([&] { return level->level.map().set_cell(layer, {x, y}, {tile}); });
}

bool asset_level_tile(const asset_level* level, uint32_t tile, asset_tile* out) {
  ASSET_NOT_NULL(level, out);
  const MapTile* found = level->level.map().find_tile(tile);
  ASSET_REQUIRE(tile, found != nullptr, "is not one of the map's");
  *out = {found->class_name.c_str(), properties_handle(found->properties), size_of(found->shapes)};
  return true;
}

bool asset_level_tile_shape(const asset_level* level, uint32_t tile, int32_t index,
                            asset_object* out) {
  ASSET_NOT_NULL(level, out);
  const MapTile* found = level->level.map().find_tile(tile);
  ASSET_REQUIRE(tile, found != nullptr, "is not one of the map's");
  ASSET_INDEX(index, found->shapes.size());
  *out = describe(found->shapes[index]);
  return true;
}

int32_t asset_properties_count(const asset_properties* properties) {
  ASSET_NOT_NULL(properties);
  return size_of(properties_of(properties).items);
}

int32_t asset_properties_find(const asset_properties* properties, const char* name) {
  ASSET_NOT_NULL(properties, name);
  const Property* found = properties_of(properties).find(name);
  ASSET_REQUIRE(name, found != nullptr, "is not that of a property");
  return static_cast<std::int32_t>(found - properties_of(properties).items.data());
}

bool asset_properties_get(const asset_properties* properties, int32_t index, asset_property* out) {
  ASSET_NOT_NULL(properties, out);
  ASSET_INDEX(index, properties_of(properties).items.size());
  const auto& [name, value] = properties_of(properties).items[index];
  if (const auto* boolean = std::get_if<bool>(&value))
    *out = {*boolean ? 1.0 : 0.0, name.c_str(), "", ASSET_BOOLEAN};
  if (const auto* number = std::get_if<double>(&value))
    *out = {*number, name.c_str(), "", ASSET_NUMBER};
  if (const auto* text = std::get_if<std::string>(&value))
    *out = {0, name.c_str(), text->c_str(), ASSET_TEXT};
  return true;
}
