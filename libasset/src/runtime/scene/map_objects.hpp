#pragma once

#include <vector>

#include "scene/map_tiles.hpp"

namespace asset {

/// The tile objects of one layer, by chunk, and those visible in the current frame.
class ObjectLayerDrawer {
 public:
  ObjectLayerDrawer(const MapData& map, const MapLayer& layer);

  /// Finds the visible objects. If the layer is sorted, adds an actor for each object or strip of
  /// one.
  void gather(const LayerPass& pass, std::vector<Actor>& actors);
  /// Takes the same actors, now with their z. Lifts each object over earlier ones that it overlaps.
  void restore_order(std::span<Actor> actors);
  void draw(DrawContext& context, const LayerPass& pass, std::span<const Actor> actors,
            Rgba color) const;

  [[nodiscard]] static RectF bounds(const LayerPass& pass);

 private:
  struct Chunk {
    RectF covers;  ///< At height 0.
    std::vector<std::uint32_t> objects;
  };
  struct Piece {
    TileFrame frame;
    Transform placement;
    float opacity;
    std::optional<std::size_t> actor;
  };

  void add_pieces(const LayerPass& pass, const MapObject& object, std::vector<Actor>& actors);

  std::vector<Chunk> chunks_;
  std::vector<std::uint32_t> shown_;
  std::vector<Piece> pieces_;
  std::size_t first_actor_ = 0;
  std::size_t actor_count_ = 0;
  std::vector<std::int64_t> max_z_so_far_;
};

}  // namespace asset
