#include "preview/pictures/clip_cells.hpp"

#include <algorithm>
#include <asset/scene/draw_clip.hpp>
#include <cmath>
#include <limits>

#include "core/text.hpp"
#include "core/try.hpp"

namespace asset::view {
namespace {

constexpr Rgba anchor_color{255, 61, 127, 255};
constexpr Rgba guide_color{255, 200, 87, 255};
constexpr float cross_arm_px = 3;
constexpr std::int64_t guide_z = 1;

struct Bounds {
  static constexpr float far_px = std::numeric_limits<float>::infinity();
  Vec2 low{far_px, far_px};
  Vec2 high{-far_px, -far_px};

  void include(const RectF& rect, float margin = 0) {
    low = {std::min(low.x, rect.x - margin), std::min(low.y, rect.y - margin)};
    high = {std::max(high.x, rect.x + rect.width + margin),
            std::max(high.y, rect.y + rect.height + margin)};
  }
  void include_cross(Vec2 centre) { include({centre.x, centre.y, 0, 0}, cross_arm_px); }
};

}  // namespace

ClipCells::ClipCells(const Atlas& atlas, std::span<const ShownFrame> frames, Painter& painter,
                     bool guides)
    : atlas_(atlas), painter_(painter), guides_(guides) {
  Bounds canvases;
  Bounds marks;
  for (const ShownFrame& shown : frames) {
    const Pose pose = shown.player.pose(atlas);
    const Frame& frame = atlas.frame(pose.frame);
    canvases.include(pose.place(
        RectF{0, 0, static_cast<float>(frame.size.width), static_cast<float>(frame.size.height)}));
    if (!guides) continue;
    marks.include_cross({});
    for (const NamedBox& named : frame.boxes) marks.include(pose.place(named.box), 1);
    for (const NamedPoint& named : frame.points) marks.include_cross(pose.place(named.point));
  }
  // The cell grows by whole pixels, so that a canvas stays on the grid whatever its anchor.
  const auto overhang = [](float px) { return std::ceil(std::max(0.0F, px)); };
  const Vec2 corner = canvases.low - Vec2{overhang(canvases.low.x - marks.low.x),
                                          overhang(canvases.low.y - marks.low.y)};
  // An anchor such as 0.1 leaves a rounding error that must not count as a pixel.
  const auto length = [&](float px) { return std::ceil(px - 1.0 / 256) * painter.zoom(); };
  width_ = length(std::max(canvases.high.x, marks.high.x) - corner.x);
  height_ = length(std::max(canvases.high.y, marks.high.y) - corner.y);
  anchor_ = (Vec2{} - corner) * painter.zoom();
}

void ClipCells::draw(const ClipPlayer& player, std::size_t column) {
  DrawContext& context = painter_.context();
  context.push();
  context.translate(anchor_ + Vec2{static_cast<float>(width_ * static_cast<double>(column)), 0});
  draw_clip(context, atlas_, painter_.pages(), player,
            {.scale = {painter_.zoom(), painter_.zoom()}});
  if (guides_) draw_guides(player.pose(atlas_));
  context.pop();
}

void ClipCells::draw_guides(const Pose& pose) {
  DrawContext& context = painter_.context();
  const float zoom = painter_.zoom();
  const auto cross = [&](Vec2 centre, Rgba color) {
    const float arm = cross_arm_px * zoom;
    context.set_color(color);
    context.fill_rect({centre.x * zoom - arm, centre.y * zoom - 1, 2 * arm, 2}, guide_z);
    context.fill_rect({centre.x * zoom - 1, centre.y * zoom - arm, 2, 2 * arm}, guide_z);
  };
  const Frame& frame = atlas_.frame(pose.frame);
  for (const NamedBox& named : frame.boxes) {
    const RectF box = pose.place(named.box);
    painter_.outline({box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom}, guide_color,
                     guide_z);
  }
  for (const NamedPoint& named : frame.points) cross(pose.place(named.point), guide_color);
  cross({}, anchor_color);
}

Result<Rendering> ClipCells::render(std::span<const ShownFrame> frames, std::uint32_t plays,
                                    std::string_view subject, const Output& output, Job& job) {
  const std::size_t columns = output.still ? frames.size() : 1;
  ASSET_TRY(const Size size, checked_size(output, width_ * static_cast<double>(columns), height_));
  const auto draw_from = [&](std::size_t first) {
    for (std::size_t i = 0; i < columns; ++i) draw(frames[first + i].player, i);
    return painter_.render_picture(size);
  };
  std::vector<std::int64_t> times_us{0};
  for (const ShownFrame& frame : frames) times_us.push_back(times_us.back() + frame.duration_us);
  ASSET_TRY(
      Bytes file,
      encode_frames(output,
                    {size, times_us, draw_from, "lower --zoom, or draw fewer frames", plays}, job));
  return Rendering{
      std::move(file),
      concat(count_of(std::ssize(frames), "frame"), " of ", subject, ", ", size, " px"),
      JsonObject().add("size", size).add("frames", frames.size()).add("anchor", anchor_)};
}

}  // namespace asset::view
