#pragma once

#include "preview/pictures/map_picture.hpp"

namespace asset::view {

struct WorldChoice {
  std::string name{};  ///< Empty for the first world.
  std::optional<std::int32_t> depth{};
};

/// Draws the maps of the index `shot.map` in their places, each over those of a lower depth.
[[nodiscard]] Result<Rendering> render_world(const MapShot& shot, const WorldChoice& choice,
                                             const LoadOptions& options, const Output& output,
                                             Job& job);

}  // namespace asset::view
