// Where things are in a level: heights, pixels, picking, and the characters among the tiles.

#include "c/handles.hpp"
#include "c/values.hpp"

using namespace asset;
using namespace asset::c;

bool asset_level_height(const asset_level* level, float x, float y, float radius, int32_t* out) {
  ASSET_NOT_NULL(level, out);
  ASSET_FINITE(x, y, radius);
  ASSET_NOT_NEGATIVE(radius);
  *out = level->level.map().actor_at({x, y}, {}, radius).height;
  return true;
}

bool asset_level_set_height(asset_level* level, int32_t x, int32_t y, int32_t height) {
  ASSET_NOT_NULL(level);
  TileMap& map = level->level.map();
  DepthTable* ground = map.ground(map.actor_layer());
  ASSET_REQUIRE(level, ground != nullptr, "has no ground");
  const Rect cells = ground->covered();
  ASSET_IN_RANGE(x, cells.x, cells.right());
  ASSET_IN_RANGE(y, cells.y, cells.bottom());
  ASSET_IN_RANGE(height, -max_height, max_height + 1);
  return guarded([&] { (void)ground->set_height({x, y}, height); });
}

bool asset_level_pixel_of(const asset_level* level, float x, float y, asset_vec2* out) {
  ASSET_NOT_NULL(level, out);
  ASSET_FINITE(x, y);
  *out = to_c(level->level.pixel_of({x, y}));
  return true;
}

bool asset_level_to_cells(const asset_level* level, float x_px, float y_px, asset_vec2* out) {
  ASSET_NOT_NULL(level, out);
  ASSET_FINITE(x_px, y_px);
  *out = to_c(level->level.to_cells({x_px, y_px}));
  return true;
}

bool asset_level_pick(const asset_level* level, float x_px, float y_px, asset_picked* out) {
  ASSET_NOT_NULL(level, out);
  ASSET_FINITE(x_px, y_px);
  *out = {};
  const TileMap& map = level->level.map();
  const DepthTable* ground = map.ground(map.actor_layer());
  if (ground == nullptr) return true;
  const Vec2 pixel = Vec2{x_px, y_px} - map.layers()[map.actor_layer()].offset;
  if (const auto picked = map.info().projection.pick(*ground, pixel))
    *out = {picked->cell.x, picked->cell.y, true, picked->on_top};
  return true;
}

bool asset_camera_to_level(const asset_camera* camera, float x, float y, asset_vec2* out) {
  ASSET_VALID_CAMERA(camera);
  ASSET_NOT_NULL(out);
  ASSET_FINITE(x, y);
  *out = to_c(camera_of(*camera).to_level({x, y}));
  return true;
}

bool asset_draw_level(asset_frame* frame, asset_level* level, const asset_camera* camera,
                      asset_character* const* characters, int32_t count) {
  ASSET_NOT_NULL(frame, level);
  ASSET_VALID_CAMERA(camera);
  ASSET_NOT_NEGATIVE(count);
  ASSET_REQUIRE(characters, count == 0 || characters != nullptr, "is NULL");
  const std::span handles(characters, static_cast<std::size_t>(count));
  for (const asset_character* character : handles) ASSET_NOT_NULL(character);
  return guarded([&] {
    level->characters.clear();
    for (const asset_character* handle : handles) level->characters.push_back(&handle->character);
    level->level.draw(frame->context, camera_of(*camera), level->characters);
  });
}

bool asset_level_actor(const asset_level* level, int32_t index, asset_actor* out) {
  ASSET_NOT_NULL(level, out);
  const auto actors = level->level.actors();
  ASSET_INDEX(index, actors.size());
  *out = {actors[index].z, to_c(actors[index].feet)};
  return true;
}
