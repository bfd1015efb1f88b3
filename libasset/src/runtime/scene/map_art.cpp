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
  for (std::size_t i = 0; i < map.tiles().size(); ++i) {
    const MapTile& tile = map.tiles()[i];
    ASSET_TRY(const std::vector<ClipFrame> frames, frames_of_tile(tile, atlas));
    Entry& entry = art.entries_[tile.id];
    entry.tile = i;
    std::int64_t ends_us = 0;
    for (const ClipFrame& each : frames) {
      const Vec2 canvas = to_vec2(atlas.frame(each.frame).size);
      ends_us += each.duration_us;
      entry.frames.push_back({surface_of(atlas, pages, each.frame),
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
  std::int32_t& start = surface.rotated ? surface.texels.y : surface.texels.x;
  std::int32_t& length = surface.rotated ? surface.texels.height : surface.texels.width;
  const auto texel_at = [&](float x) {
    const float on_canvas = (x - placement.origin.x) / (placement.x_axis.x * frame.scale.x);
    const float texel = std::round(on_canvas) - static_cast<float>(surface.offset.x);
    return texel > 0 ? static_cast<std::int32_t>(std::min(texel, static_cast<float>(length))) : 0;
  };
  const std::int32_t first = std::min(texel_at(left), texel_at(right));
  const std::int32_t end = std::max(texel_at(left), texel_at(right));
  start += surface.flip_x ? length - end : first;
  length = end - first;
  surface.offset.x += first;
  return frame;
}

}  // namespace asset
