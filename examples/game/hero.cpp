#include "hero.hpp"

#include "hero.ids.hpp"

using namespace asset;
namespace events = hero_ids::player::events;
namespace flags = hero_ids::player::flags;

namespace {

constexpr float cells_a_second = 1.8F;
constexpr float jump_speed = 13;
constexpr float gravity = 36;

bool is_blocked(const TileMap& map, Point cell) {
  bool has_ground = false;
  for (std::size_t layer = 0; layer < map.layers().size(); ++layer) {
    const MapTile* tile = map.tile_at(layer, cell);
    if (tile == nullptr) continue;
    const bool wades = tile->class_name == "water";
    if (!wades && tile->properties.boolean("solid").value_or(false)) return true;
    has_ground = true;
  }
  return !has_ground;
}

}  // namespace

void Hero::update(const Controls& controls, const TileMap& map, std::int64_t elapsed_us,
                  SignalCallback on_signal) {
  const Vec2 steering = controls.steering;
  if (steering == Vec2{}) {
    animator_.send(machine_, events::walkStop);
  } else if (steering.x == 0) {
    animator_.send(machine_, events::walk);
  } else {
    animator_.send(machine_, events::walk, steering.x < 0 ? Direction::w : Direction::e);
  }
  if (controls.swing) animator_.send(machine_, events::meleeSwing);
  if (controls.jump && lift_ == 0) {
    rise_a_second_ = jump_speed;
    animator_.send(machine_, events::jumpStart);
  }

  const float seconds = static_cast<float>(elapsed_us) / 1e6F;
  const Vec2 step =
      Vec2{steering.y + steering.x, steering.y - steering.x} * (cells_a_second * seconds);
  // One axis at a time, so that the hero slides along walls.
  walk({step.x, 0}, map);
  walk({0, step.y}, map);
  fall(seconds);
  animator_.advance(machine_, elapsed_us, on_signal);
}

void Hero::walk(Vec2 step, const TileMap& map) {
  const DepthTable& ground = *map.ground(map.actor_layer());
  const auto climb =
      static_cast<float>(ground.height_under(position_ + step, Actor::default_radius) -
                         ground.height_under(position_, Actor::default_radius));
  if (climb > lift_ || is_blocked(map, cell_of(position_ + step))) return;
  position_ = position_ + step;
  lift_ -= climb;
}

void Hero::fall(float seconds) {
  const bool airborne = animator_.is_set(flags::rising) || animator_.is_set(flags::falling);
  if (lift_ == 0 && !airborne) return;
  rise_a_second_ -= gravity * seconds;
  lift_ += rise_a_second_ * seconds;
  if (rise_a_second_ >= 0) return;
  animator_.send(machine_, lift_ > 0 ? events::fallStart : events::landed);
  if (lift_ <= 0) lift_ = rise_a_second_ = 0;
}
