#pragma once

#include <asset/asset.hpp>

struct Controls {
  asset::Vec2 steering;  ///< On the screen, from -1 to 1.
  bool jump = false;
  bool swing = false;
  bool reload = false;
};

/// The hero's movement. The game decides what happens, and the machine only what is shown.
class Hero {
 public:
  explicit Hero(asset::Character character) : character_(std::move(character)) {}

  void update(const Controls& controls, const asset::TileMap& map,
              std::chrono::duration<float> elapsed, const asset::SignalHandler& on_signal);

  [[nodiscard]] const asset::Character& character() const { return character_; }

 private:
  void walk(asset::Vec2 step, const asset::TileMap& map);
  void fall(float seconds);

  asset::Character character_;
  float lift_ = 0;  // In steps of height above the ground.
  float rise_per_second_ = 0;
};
