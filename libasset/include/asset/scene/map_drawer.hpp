#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/iso/tile_map.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace asset {

struct MapView {
  /// The map's pixels that can be seen; the rest is left out. It moves nothing: the camera is the
  /// context's transform.
  RectF visible{};
  std::int64_t time_us = 0;  ///< Of animated tiles and drifting layers.
  DepthOrder order = DepthOrder::occlusion;
  bool parallax = true;
  /// The pixel that parallax is measured from, when that is not the middle of `visible`.
  std::optional<Vec2> focus{};
  Rgba color{255, 255, 255, 255};  ///< In the place of the context's colour.
};

/// Puts one map into drawing contexts. It refers to neither the map nor the atlas, and a frame no
/// larger than an earlier one allocates nothing.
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

  /// The map's page, and all that its visible layers draw without parallax. Visits every cell.
  [[nodiscard]] RectF bounds(const TileMap& map) const;

 private:
  struct State;
  explicit MapDrawer(std::unique_ptr<State> state) noexcept;
  std::unique_ptr<State> state_;
};

}  // namespace asset
