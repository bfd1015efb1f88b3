#pragma once

#include "preview/pictures/map_picture.hpp"
#include "preview/pictures/placed_world.hpp"

namespace asset::view {

/// Draws the maps of the index `shot.map` in their places, each over those of a lower depth.
[[nodiscard]] Result<Rendering> render_world(const MapShot& shot, const WorldChoice& choice,
                                             const Output& output, Job& job);

}  // namespace asset::view
