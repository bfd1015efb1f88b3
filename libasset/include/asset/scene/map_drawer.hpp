#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/iso/tile_map.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace asset {

struct MapView {
  /// The visible rectangle in map pixels; everything else is culled. It does not move the picture:
  /// the camera is the context's transform.
  RectF visible{};
  std::int64_t time_us = 0;  ///< The time for animated tiles and drifting layers.
  DepthOrder order = DepthOrder::occlusion;
  bool parallax = true;
  /// The pixel that parallax is measured from. The default is the centre of `visible`.
  std::optional<Vec2> focus{};
  Rgba color{255, 255, 255, 255};  ///< Replaces the context's colour.
  /// The target may be transparent. A layer that multiplies then takes a second pass to show there.
  bool transparent_target = false;
};

/// Draws one map into drawing contexts. It keeps no reference to the map or the atlas, and
/// allocates only when a frame has more in it than any before.
class MapDrawer {
 public:
  /// `pages` are the textures of the atlas's pages. Fails when the atlas lacks a tile's art.
  [[nodiscard]] static Result<MapDrawer> create(const TileMap& map, const Atlas& atlas,
                                                std::span<const Texture> pages);
  /// A drawer that was moved from may only be assigned to or destroyed.
  MapDrawer(MapDrawer&&) noexcept;
  MapDrawer& operator=(MapDrawer&&) noexcept;
  ~MapDrawer();

  /// Draws the map as it is now, and sets the z of `actors` for the caller to draw them with.
  /// Requires the map that the drawer was created for.
  void draw(DrawContext& context, const TileMap& map, const MapView& view,
            std::span<Actor> actors = {});

  /// Returns the bounds of the map's page and its visible layers, without parallax. Visits every
  /// cell.
  [[nodiscard]] RectF bounds(const TileMap& map) const;

 private:
  struct State;
  explicit MapDrawer(std::unique_ptr<State> state) noexcept;
  std::unique_ptr<State> state_;
};

}  // namespace asset
