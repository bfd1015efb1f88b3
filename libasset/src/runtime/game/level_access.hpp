#pragma once

#include <asset/game/level.hpp>

#include "game/sprites_data.hpp"

namespace asset {

struct LevelAccess {
  /// Both forms of `load_level`. If `tiles` is null, loads the map's atlas with `load_page`.
  [[nodiscard]] static Result<Level> load(Backend& backend, const std::filesystem::path& path,
                                          const Sprites* tiles, const LoadOptions& options,
                                          PageLoader load_page);
};

}  // namespace asset
