#pragma once

#include <filesystem>
#include <vector>

#include "hero.hpp"

class Game {
 public:
  /// Reads what the build steps wrote into `data`. A missing or damaged file stops the program.
  Game(const std::filesystem::path& data, asset::Backend& backend);

  void update(const Controls& controls, std::chrono::duration<float> elapsed);
  void draw(asset::DrawContext& context, asset::Size screen);

  [[nodiscard]] std::size_t bushes_left() const { return bushes_.size(); }
  [[nodiscard]] asset::Vec2 hero_position() const { return hero_.character().position; }

 private:
  void reload_art();
  void cut_bushes();

  asset::Level level_;
  asset::Sprites hero_art_, labels_;
  asset::Light light_;
  Hero hero_;
  std::size_t props_layer_;
  std::vector<asset::Point> torches_, bushes_;
  float flicker_angle_ = 0;
};
