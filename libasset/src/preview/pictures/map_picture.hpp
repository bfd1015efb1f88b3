#pragma once

#include "preview/overlays/map_overlays.hpp"
#include "preview/pictures/painter.hpp"
#include "preview/pictures/rendering.hpp"
#include "preview/sources/built_files.hpp"

namespace asset::view {

struct MapShot {
  struct PlacedClip {
    std::string clip;
    Vec2 position;
  };

  BuiltFile map{};
  BuiltFile sprites{};  ///< The atlas of `actors`.
  std::vector<PlacedClip> actors{};
  std::span<const std::string> hidden_layers;
  std::span<const std::string> shown_layers;
  MapView view;  ///< `visible` is ignored.
  MapOverlays overlays{};
};

[[nodiscard]] Result<Rendering> render_map(const MapShot& shot, const Output& output, Job& job);

// What the pictures of maps and worlds share.

/// Shows or hides the layer of that name, and the layers in the group of that name.
[[nodiscard]] Result<void> set_layer_visible(TileMap& map, const std::string& name, bool visible);

/// Draws a view, with `camera` as the context's transform, and flushes the painter.
using MapPainter = std::function<Result<void>(const MapView& view, const Transform& camera)>;
/// Renders the output's crop, or else `bounds`, a band of rows at a time.
[[nodiscard]] Result<Rendering> render_map_area(const RectF& bounds, const MapView& whole_view,
                                                const MapPainter& draw, Painter& painter,
                                                const Output& output, Job& job);

}  // namespace asset::view
