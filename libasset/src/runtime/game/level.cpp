#include "core/try.hpp"
#include "game/level_access.hpp"

namespace asset {

Result<Level> LevelAccess::load(Backend& backend, const std::filesystem::path& path,
                                const Sprites* tiles, const LoadOptions& options,
                                PageLoader load_page) {
  ASSET_TRY(TileMap map, load_map(path, options));
  ASSET_CHECK(map.check_atlas(options));
  const auto load_tiles = [&]() -> Result<Sprites> {
    if (tiles != nullptr) return *tiles;
    if (map.atlas_path().empty()) return Sprites::create(backend, {});
    return SpritesAccess::load(backend, map.atlas_path(), options, load_page);
  };
  ASSET_TRY(const Sprites art, load_tiles());
  ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, art.atlas(), art.pages()));
  Level level(std::move(map), SpritesAccess::keep_textures(art), std::move(drawer));
  level.backend_ = &backend;
  level.path_ = path;
  level.options_ = options;
  return level;
}

Result<Level> load_level(Backend& backend, const std::filesystem::path& path,
                         const LoadOptions& options) {
  return LevelAccess::load(backend, path, nullptr, options, load_page_texture);
}

Result<Level> load_level(Backend& backend, const std::filesystem::path& path, const Sprites& tiles,
                         const LoadOptions& options) {
  return LevelAccess::load(backend, path, &tiles, options, nullptr);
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
