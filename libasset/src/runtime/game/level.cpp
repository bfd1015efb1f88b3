#include <asset/game/level.hpp>

#include "core/try.hpp"

namespace asset {

Result<Level> load_level(Backend& backend, const std::filesystem::path& path,
                         const LoadOptions& options) {
  ASSET_TRY(TileMap map, load_map(path, options));
  ASSET_CHECK(map.check_atlas(options));
  ASSET_TRY(Sprites tiles, map.atlas_path().empty()
                               ? Sprites::create(backend, {})
                               : load_sprites(backend, map.atlas_path(), options));
  ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, tiles.atlas(), tiles.pages()));
  Level level(std::move(map), std::move(tiles), std::move(drawer));
  level.backend_ = &backend;
  level.path_ = path;
  level.options_ = options;
  return level;
}

Result<Level> load_level(Backend& backend, const std::filesystem::path& path, const Sprites& tiles,
                         const LoadOptions& options) {
  ASSET_TRY(TileMap map, load_map(path, options));
  ASSET_CHECK(map.check_atlas(options));
  ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, tiles.atlas(), tiles.pages()));
  Level level(std::move(map), tiles, std::move(drawer));
  level.backend_ = &backend;
  level.path_ = path;
  level.options_ = options;
  return level;
}

Result<void> Level::reload() {
  ASSET_TRY(Level fresh, load_level(*backend_, path_, options_));
  fresh.time_us_ = time_us_;
  *this = std::move(fresh);
  return {};
}

Actor Level::actor_of(const Character& character) const noexcept {
  return map_.actor_at(character.position, character.bounds(), character.radius);
}

void Level::draw(DrawContext& context, const Camera& camera, CharacterList characters) {
  context.push();
  context.multiply(camera.transform());
  if (camera.zoom < 1) context.set_sampling(Sampling::bilinear);
  draw_view(context, {.visible = camera.visible(), .time_us = time_us_}, characters);
  context.pop();
}

void Level::draw_view(DrawContext& context, const MapView& view, CharacterList characters) {
  actors_.clear();
  for (std::size_t i = 0; i < characters.size(); ++i) actors_.push_back(actor_of(characters[i]));
  draw_map(context, view, actors_);
  for (std::size_t i = 0; i < characters.size(); ++i)
    characters[i].draw(context, actors_[i].feet, actors_[i].z);
}

}  // namespace asset
