#pragma once

#include "preview/overlays/map_overlays.hpp"
#include "preview/pictures/rendering.hpp"

namespace asset::view {

struct MapShot {
  struct PlacedClip {
    std::string clip;
    Vec2 position;
  };

  std::filesystem::path map;
  std::filesystem::path sprites;  ///< The atlas of `actors`.
  std::vector<PlacedClip> actors{};
  std::span<const std::string> hidden_layers;
  std::span<const std::string> shown_layers;
  MapView view;  ///< `visible` is ignored.
  MapOverlays overlays{};
};

[[nodiscard]] Result<Rendering> render_map(const MapShot& shot, const LoadOptions& options,
                                           const Output& output, Job& job);

}  // namespace asset::view
