#pragma once

#include <asset/anim/animator.hpp>
#include <asset/iso/tile_map.hpp>

struct Controls {
  asset::Vec2 steering;  ///< On the screen, from -1 to 1.
  bool jump = false;
  bool swing = false;
};

/// The hero's body. The game decides what happens, and the machine only what is shown.
class Hero {
 public:
  Hero(const asset::BoundMachine& machine, asset::Vec2 start)
      : machine_(machine), animator_(machine), position_(start) {}

  void update(const Controls& controls, const asset::TileMap& map, std::int64_t elapsed_us,
              asset::SignalCallback on_signal);

  [[nodiscard]] const asset::ClipPlayer& player() const { return animator_.player(); }
  [[nodiscard]] asset::Vec2 position() const { return position_; }
  /// In steps of height above the ground.
  [[nodiscard]] float lift() const { return lift_; }

 private:
  void walk(asset::Vec2 step, const asset::TileMap& map);
  void fall(float seconds);

  const asset::BoundMachine& machine_;
  asset::Animator animator_;
  asset::Vec2 position_;
  float lift_ = 0;
  float rise_a_second_ = 0;
};
