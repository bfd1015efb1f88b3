#pragma once

#include <asset/game/sprites.hpp>
#include <asset/scene/map_drawer.hpp>

#include "preview/sources/built_files.hpp"

namespace asset::view {

struct WorldChoice {
  std::string name{};  ///< Empty for the first world.
  std::optional<std::int32_t> depth{};
};

struct PlacedMap {
  std::string name;
  std::int32_t depth = 0;
  TileMap map;
  MapDrawer drawer;
  Vec2 offset;

  /// In the world's pixels. Visits every cell.
  [[nodiscard]] RectF covers() const;
  /// Returns a view of the world in this map's pixels.
  [[nodiscard]] MapView own_view(MapView view) const;
};

/// The maps of one world, ready to draw, from the lowest depth up.
struct PlacedWorld {
  std::string name;
  Sprites tiles;
  std::vector<PlacedMap> maps{};
  std::vector<std::string> other_worlds{};  ///< The names of those in the same index.
};

[[nodiscard]] Result<PlacedWorld> load_placed_world(const BuiltFile& index,
                                                    const WorldChoice& choice, Backend& backend);

}  // namespace asset::view
