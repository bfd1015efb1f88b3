#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>

#include "hero.ids.hpp"

using namespace asset;

namespace {

// The ids in hero.ids.hpp are right only for the machine that the game was compiled with.
void check_ids(const Sprites& art) {
  if (hero_ids::player::matches(art.machine().value().machine())) return;
  std::fputs("The names in the hero's machine have changed. Build the game again.\n", stderr);
  std::exit(1);
}

Character hero_at_start(const Sprites& art, const TileMap& map) {
  check_ids(art);
  Character hero = Character::create(art).value();
  for (const MapLayer& layer : map.layers()) {
    for (const MapObject& object : layer.objects) {
      if (object.class_name == "start") hero.position = object.position;
    }
  }
  return hero;
}

}  // namespace

Game::Game(const std::filesystem::path& data, Backend& backend)
    : level_(load_level(backend, data / "land.map.json").value()),
      hero_art_(load_sprites(backend, data / "hero.atlas.json").value()),
      labels_(Sprites::create(backend, label_font()).value()),
      light_(Light::create(backend).value()),
      hero_(hero_at_start(hero_art_, level_.map())),
      props_layer_(level_.map().find_layer("props").value()) {
  const Rect cells = level_.map().ground(props_layer_)->covered();
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) {
      const MapTile* tile = level_.map().tile_at(props_layer_, {x, y});
      if (tile != nullptr && tile->class_name == "torch") torches_.push_back({x, y});
      if (tile != nullptr && tile->class_name == "bush") bushes_.push_back({x, y});
    }
  }
}

void Game::update(const Controls& controls, std::chrono::duration<float> elapsed) {
  if (controls.reload) reload_art();
  level_.advance(elapsed);
  flicker_angle_ = std::fmod(flicker_angle_ + 10 * elapsed.count(), 2 * std::numbers::pi_v<float>);
  hero_.update(controls, level_.map(), elapsed, [&](const Signal& signal) {
    if (signal == hero_ids::player::signals::meleeHit) cut_bushes();
  });
}

void Game::reload_art() {
  if (const auto reloaded = hero_art_.reload(); !reloaded)
    std::fprintf(stderr, "%s\n", to_string(reloaded.error()).c_str());
  check_ids(hero_art_);
}

void Game::cut_bushes() {
  std::erase_if(bushes_, [&](Point bush) {
    const Vec2 apart = cell_center(bush) - hero_position();
    return std::hypot(apart.x, apart.y) < 1.3F &&
           level_.map().set_cell(props_layer_, bush, {}).ok();
  });
}

void Game::draw(DrawContext& context, Size screen) {
  constexpr Vec2 chest_height{0, 16};
  const Vec2 chest =
      level_.pixel_of(hero_position()) - chest_height - Vec2{0, hero_.character().lift_px};
  const int zoom = std::max(1, std::min(screen.width, screen.height) / 270);
  const Camera camera{screen, chest, static_cast<float>(zoom)};
  context.set_lighting(Lighting{{64, 72, 120, 255}, 4});
  level_.draw(context, camera, hero_.character());

  context.push();
  context.multiply(camera.transform());
  light_.draw(context, chest, {80, 56}, {150, 140, 110, 255});
  for (const Point torch : torches_) {
    const float radius = 120 + 4 * std::sin(flicker_angle_ + cell_center(torch).x);
    light_.draw(context, level_.pixel_of(cell_center(torch)) - chest_height,
                {radius, 0.7F * radius}, {255, 170, 80, 255});
  }
  context.pop();

  context.set_layer(Layer::overlay);
  context.scale({camera.zoom, camera.zoom});
  draw_text(context, labels_.atlas(), labels_.pages(), FontId{0},
            bushes_.empty() ? "The hillside is clear!"
                            : "Bushes left: " + std::to_string(bushes_.size()) +
                                  "\nArrows walk, Space jumps, X swings",
            {{6, 6}});
}
