#include "game.hpp"

#include <algorithm>
#include <asset/draw/draw_text.hpp>
#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/draw_clip.hpp>
#include <asset/sprite/label_font.hpp>
#include <cmath>
#include <numbers>

#include "hero.ids.hpp"

using namespace asset;

namespace {

constexpr Code stale_data{"G101", "the data is not that which the game was built with",
                          "build the game again"};

Vec2 centre_of(Point cell) {
  return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}

// A disc of radius 1 that fades to its rim.
VertexArray light_disc() {
  constexpr int corners = 32;
  std::vector<Vec2> positions(1);
  for (int i = 0; i <= corners; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i % corners) / corners;
    positions.push_back({std::cos(angle), std::sin(angle)});
  }
  std::vector<Rgba> colors(positions.size());
  colors[0] = {255, 255, 255, 255};
  return *VertexArray::create(
      {.primitive = Primitive::triangle_fan, .positions = positions, .colors = colors});
}

}  // namespace

Result<Game::Art> Game::upload(Result<LoadedAtlas> loaded, Backend& backend) {
  if (!loaded) return loaded.error();
  const auto pages = create_textures(backend, std::move(loaded->pages));
  if (!pages) return pages.error();
  return Art{std::move(loaded->atlas), *pages};
}

Result<std::unique_ptr<Game>> Game::load(const std::filesystem::path& data, Backend& backend) {
  auto map = load_map(data / "land.map.json");
  if (!map) return map.error();
  std::unique_ptr<Game> game(new Game(*std::move(map)));
  auto tiles = upload(game->map_.load_atlas(), backend);
  auto hero = upload(load_atlas(data / "hero.atlas.json"), backend);
  auto labels = upload(label_font(), backend);
  for (const Result<Art>* art : {&tiles, &hero, &labels}) {
    if (!*art) return art->error();
  }
  game->hero_art_ = *std::move(hero);
  game->labels_ = *std::move(labels);

  auto drawer = MapDrawer::create(game->map_, tiles->atlas, tiles->pages);
  if (!drawer) return drawer.error();
  game->drawer_ = *std::move(drawer);
  const auto machine = load_machine(data / "player.machine.json");
  if (!machine) return machine.error();
  if (!hero_ids::player::matches(*machine)) return Error(stale_data);
  const auto bound = BoundMachine::bind(*machine, game->hero_art_.atlas);
  if (!bound) return bound.error();
  game->machine_ = *bound;
  game->light_ = light_disc();
  if (const auto populated = game->populate(); !populated) return populated.error();
  return game;
}

Result<void> Game::populate() {
  const auto props = map_.find_layer("props");
  if (!props) return props.error();
  props_layer_ = *props;
  const Rect cells = map_.ground(props_layer_)->covered();
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) {
      const MapTile* tile = map_.tile_at(props_layer_, {x, y});
      if (tile != nullptr && tile->class_name == "torch") torches_.push_back({x, y});
      if (tile != nullptr && tile->class_name == "bush") bushes_.push_back({x, y});
    }
  }
  for (const MapLayer& layer : map_.layers()) {
    for (const MapObject& object : layer.objects) {
      if (object.class_name == "start") hero_.emplace(*machine_, object.position);
    }
  }
  if (!hero_) return Error(stale_data);
  return {};
}

void Game::update(const Controls& controls, std::int64_t elapsed_us) {
  time_us_ += elapsed_us;
  bool sword_hits = false;
  hero_->update(controls, map_, elapsed_us, [&](SignalId signal) {
    sword_hits = sword_hits || signal == hero_ids::player::signals::meleeHit;
  });
  if (sword_hits) cut_bushes();
}

void Game::cut_bushes() {
  std::erase_if(bushes_, [&](Point bush) {
    const Vec2 apart = centre_of(bush) - hero_->position();
    return std::hypot(apart.x, apart.y) < 1.3F && map_.set_cell(props_layer_, bush, {}).ok();
  });
}

void Game::draw_light(DrawContext& context, Vec2 centre, float radius, Rgba color) const {
  context.push();
  context.set_layer(Layer::light);
  context.set_color(color);
  context.translate(centre);
  context.scale({radius, radius * 0.7F});
  context.draw_vertices(light_);
  context.pop();
}

void Game::draw(DrawContext& context, Size screen) {
  Actor actor = map_.actor_at(hero_->position(), clip_bounds(hero_art_.atlas, hero_->player()));
  const float lift_px = hero_->lift() * static_cast<float>(map_.info().projection.tile.height) / 2;
  const Vec2 feet{std::round(actor.feet.x), std::round(actor.feet.y - lift_px)};
  const Vec2 size{static_cast<float>(screen.width), static_cast<float>(screen.height)};
  const Vec2 camera = feet - size * 0.5F - Vec2{0, 16};

  context.set_lighting(Lighting{{64, 72, 120, 255}, 4});
  context.translate(Vec2{} - camera);
  drawer_->draw(context, map_, {{camera.x, camera.y, size.x, size.y}, time_us_}, {&actor, 1});
  draw_clip(context, hero_art_.atlas, hero_art_.pages, hero_->player(), {feet, actor.z});
  draw_light(context, feet - Vec2{0, 16}, 80, {150, 140, 110, 255});
  for (const Point torch : torches_) {
    const float flicker =
        std::sin(static_cast<float>(time_us_ % 6'283'185) / 1e5F + centre_of(torch).x);
    draw_light(context, map_.actor_at(centre_of(torch), {}).feet - Vec2{0, 16}, 120 + 4 * flicker,
               {255, 170, 80, 255});
  }

  context.set_layer(Layer::overlay);
  draw_text(context, labels_.atlas, labels_.pages, FontId{0},
            bushes_.empty() ? "The hillside is clear!"
                            : "Bushes left: " + std::to_string(bushes_.size()) +
                                  "\nArrows walk, Space jumps, X swings",
            {camera + Vec2{6, 6}});
}
