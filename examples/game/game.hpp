#pragma once

#include <algorithm>
#include <asset/scene/map_drawer.hpp>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "hero.hpp"

class Game {
 public:
  /// Reads what the build steps wrote into `data`. The backend gets the textures.
  [[nodiscard]] static asset::Result<std::unique_ptr<Game>> load(const std::filesystem::path& data,
                                                                 asset::Backend& backend);

  void update(const Controls& controls, std::int64_t elapsed_us);
  void draw(asset::DrawContext& context, asset::Size screen);

  [[nodiscard]] std::size_t bushes_left() const { return bushes_.size(); }
  [[nodiscard]] asset::Vec2 hero_position() const { return hero_->position(); }

 private:
  struct Art {
    asset::Atlas atlas;
    std::vector<asset::Texture> pages;
  };
  [[nodiscard]] static asset::Result<Art> upload(asset::Result<asset::LoadedAtlas> loaded,
                                                 asset::Backend& backend);
  explicit Game(asset::TileMap map) : map_(std::move(map)) {}
  [[nodiscard]] asset::Result<void> populate();
  void cut_bushes();
  void draw_light(asset::DrawContext& context, asset::Vec2 centre, float radius,
                  asset::Rgba color) const;

  asset::TileMap map_;
  Art hero_art_, labels_;
  std::optional<asset::MapDrawer> drawer_;
  std::optional<asset::BoundMachine> machine_;
  std::optional<Hero> hero_;
  asset::VertexArray light_;
  std::size_t props_layer_ = 0;
  std::vector<asset::Point> torches_, bushes_;
  std::int64_t time_us_ = 0;
};
