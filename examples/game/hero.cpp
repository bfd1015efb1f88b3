#include "hero.hpp"

#include "hero.ids.hpp"

using namespace asset;
namespace events = hero_ids::player::events;
namespace flags = hero_ids::player::flags;

namespace {

constexpr float cells_per_second = 1.8F;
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

void Hero::update(const Controls& controls, const TileMap& map,
                  std::chrono::duration<float> elapsed, const SignalHandler& on_signal) {
  const Vec2 steering = controls.steering;
  character_.send(steering == Vec2{} ? events::walkStop : events::walk, direction_of(steering));
  if (controls.swing) character_.send(events::meleeSwing);
  if (controls.jump && lift_ == 0) {
    rise_per_second_ = jump_speed;
    character_.send(events::jumpStart);
  }

  const float seconds = elapsed.count();
  const Vec2 step =
      Vec2{steering.y + steering.x, steering.y - steering.x} * (cells_per_second * seconds);
  // One axis at a time, so that the hero slides along walls.
  walk({step.x, 0}, map);
  walk({0, step.y}, map);
  fall(seconds);
  character_.lift_px = lift_ * static_cast<float>(map.info().projection.tile.height) / 2;
  character_.advance(elapsed, on_signal);
}

void Hero::walk(Vec2 step, const TileMap& map) {
  Vec2& position = character_.position;
  const DepthTable& ground = *map.ground(map.actor_layer());
  const auto climb = static_cast<float>(ground.height_under(position + step, character_.radius) -
                                        ground.height_under(position, character_.radius));
  if (climb > lift_ || is_blocked(map, cell_of(position + step))) return;
  position = position + step;
  lift_ -= climb;
}

void Hero::fall(float seconds) {
  const Animator& animator = *character_.animator();
  const bool airborne = animator.is_set(flags::rising) || animator.is_set(flags::falling);
  if (lift_ == 0 && !airborne) return;
  rise_per_second_ -= gravity * seconds;
  lift_ += rise_per_second_ * seconds;
  if (rise_per_second_ >= 0) return;
  character_.send(lift_ > 0 ? events::fallStart : events::landed);
  if (lift_ <= 0) lift_ = rise_per_second_ = 0;
}
