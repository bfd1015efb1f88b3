#pragma once

#include <asset/draw/draw_context.hpp>
#include <asset/iso/tile_map.hpp>
#include <memory>
#include <unordered_map>
#include <vector>

namespace asset {

/// A frame of a tile, ready to draw.
struct TileFrame {
  Surface surface;
  Vec2 scale;  ///< From the frame's canvas to the tile's picture.
  std::int64_t ends_us = 0;
};

/// The frames of a map's tiles, by id.
class MapArt {
 public:
  struct Entry {
    std::size_t tile = 0;  ///< Its index in the map's tiles.
    std::vector<TileFrame> frames;

    [[nodiscard]] const TileFrame& frame_at(std::int64_t time_us) const noexcept;
  };

  [[nodiscard]] static Result<MapArt> gather(const TileMap& map, const Atlas& atlas,
                                             std::span<const Texture> pages);
  /// Requires a tile of the map.
  [[nodiscard]] const Entry& of(std::uint32_t id) const noexcept {
    return entries_.find(id)->second;
  }

 private:
  std::unordered_map<std::uint32_t, Entry> entries_;
  // The surfaces of cut frames borrow these.
  Atlas atlas_;
  std::unique_ptr<const std::vector<Texture>> pages_;
};

/// `placement` maps the tile's picture to the screen.
void draw_frame(DrawContext& context, const TileFrame& frame, const Transform& placement,
                std::int64_t z);

/// Returns the part of a frame between two screen x values. Adjacent parts have no overlap and no
/// gap. Requires an upright `placement`.
[[nodiscard]] TileFrame between_columns(TileFrame frame, const Transform& placement, float left,
                                        float right) noexcept;
/// The same between two screen y values.
[[nodiscard]] TileFrame between_rows(TileFrame frame, const Transform& placement, float top,
                                     float bottom) noexcept;

}  // namespace asset
