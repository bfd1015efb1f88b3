#include "scene/map_art.hpp"

#include <cmath>

#include "core/try.hpp"
#include "iso/grid.hpp"

namespace asset {
namespace {

Result<std::vector<ClipFrame>> frames_of_tile(const MapTile& tile, const Atlas& atlas) {
  if (tile.animated) {
    ASSET_TRY(const ClipId clip, atlas.find_clip(tile.art));
    return atlas.clip(clip).tracks.front().frames;
  }
  ASSET_TRY(const FrameId frame, atlas.find_frame(tile.art));
  return std::vector<ClipFrame>{{frame, 1}};
}

// Keeps the texels between two places on one axis of the canvas, where they start at `offset`.
void crop_axis(Rect& texels, bool along_y, bool reversed, std::int32_t& offset, float from,
               float to) {
  std::int32_t& start = along_y ? texels.y : texels.x;
  std::int32_t& length = along_y ? texels.height : texels.width;
  const auto texel_at = [&](float on_canvas) {
    const float texel = std::round(on_canvas) - static_cast<float>(offset);
    return texel > 0 ? static_cast<std::int32_t>(std::min(texel, static_cast<float>(length))) : 0;
  };
  const std::int32_t first = std::min(texel_at(from), texel_at(to));
  const std::int32_t end = std::max(texel_at(from), texel_at(to));
  start += reversed ? length - end : first;
  length = end - first;
  offset += first;
}

}  // namespace

const TileFrame& MapArt::Entry::frame_at(std::int64_t time_us) const noexcept {
  if (frames.size() == 1) return frames.front();
  const std::int64_t loop_us = frames.back().ends_us;
  const std::int64_t within_us = (time_us % loop_us + loop_us) % loop_us;
  return *std::partition_point(frames.begin(), frames.end(),
                               [&](const TileFrame& frame) { return frame.ends_us <= within_us; });
}

Result<MapArt> MapArt::gather(const TileMap& map, const Atlas& atlas,
                              std::span<const Texture> pages) {
  MapArt art;
  art.atlas_ = atlas;
  art.pages_ = std::make_unique<std::vector<Texture>>(pages.begin(), pages.end());
  for (std::size_t i = 0; i < map.tiles().size(); ++i) {
    const MapTile& tile = map.tiles()[i];
    ASSET_TRY(const std::vector<ClipFrame> frames, frames_of_tile(tile, atlas));
    Entry& entry = art.entries_[tile.id];
    entry.tile = i;
    std::int64_t ends_us = 0;
    for (const ClipFrame& each : frames) {
      const Vec2 canvas = to_vec2(atlas.frame(each.frame).size);
      ends_us += each.duration_us;
      entry.frames.push_back({surface_of(atlas, *art.pages_, each.frame),
                              {tile.size.x / canvas.x, tile.size.y / canvas.y},
                              ends_us});
    }
  }
  return art;
}

void draw_frame(DrawContext& context, const TileFrame& frame, const Transform& placement,
                std::int64_t z) {
  context.draw_transformed(
      frame.surface,
      {placement.x_axis * frame.scale.x, placement.y_axis * frame.scale.y, placement.origin}, z);
}

TileFrame between_columns(TileFrame frame, const Transform& placement, float left,
                          float right) noexcept {
  Surface& surface = frame.surface;
  const float texel_px = placement.x_axis.x * frame.scale.x;
  crop_axis(surface.texels, surface.rotated, surface.flip_x, surface.offset.x,
            (left - placement.origin.x) / texel_px, (right - placement.origin.x) / texel_px);
  return frame;
}

TileFrame between_rows(TileFrame frame, const Transform& placement, float top,
                       float bottom) noexcept {
  Surface& surface = frame.surface;
  const float texel_px = placement.y_axis.y * frame.scale.y;
  // In a rotated frame, the top is on the right.
  crop_axis(surface.texels, !surface.rotated, surface.flip_y != surface.rotated, surface.offset.y,
            (top - placement.origin.y) / texel_px, (bottom - placement.origin.y) / texel_px);
  return frame;
}

}  // namespace asset
