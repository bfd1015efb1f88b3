#include <algorithm>
#include <asset/draw/draw_text.hpp>
#include <asset/scene/draw_clip.hpp>

#include "preview/overlays/guides.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/viewer/open_stage.hpp"

namespace asset::view {
namespace {

constexpr float cell_gap_px = 8;
constexpr float clip_label_px = 12;
constexpr std::int64_t rest_after_end_us = 600'000;

struct ClipCell {
  ClipId clip;
  RectF box;    // Holds every frame at every facing, and the name.
  Vec2 anchor;  // From the corner of the box.
  std::int64_t period_us = INT64_MAX;
};

RectF float_rect(const Rect& rect) {
  return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.width),
          static_cast<float>(rect.height)};
}

ClipCell measure_cell(const Atlas& atlas, ClipId id, const Font& font) {
  const Clip& clip = atlas.clip(id);
  float aside = measure_text(font, clip.name).size.x / 2;
  float above = 0;
  float below = 0;
  for (const ClipTrack& track : clip.tracks) {
    for (const ClipFrame& entry : track.frames) {
      const Frame& frame = atlas.frame(entry.frame);
      const RectF part =
          Pose{entry.frame, anchor_of(frame, &clip)}.place(float_rect(frame.trimmed_rect()));
      aside = std::max({aside, -part.x, part.x + part.width});
      above = std::max(above, -part.y);
      below = std::max(below, part.y + part.height);
    }
  }
  const Vec2 anchor{std::ceil(aside), std::ceil(above)};
  ClipCell cell{id, {0, 0, 2 * anchor.x, anchor.y + std::ceil(below) + clip_label_px}, anchor};
  const Advanced all = ClipPlayer(atlas, id).advance(atlas, ClipPlayer::max_step_us);
  if (all.ended) cell.period_us = ClipPlayer::max_step_us - all.leftover_us + rest_after_end_us;
  return cell;
}

// In rows that together are about 3 by 2, with the names of a row on one line.
RectF arrange_cells(std::span<ClipCell> cells) {
  float area = 0;
  for (const ClipCell& cell : cells)
    area += (cell.box.width + cell_gap_px) * (cell.box.height + cell_gap_px);
  const float row_width = std::sqrt(1.8F * area);
  RectF all;
  while (!cells.empty()) {
    Vec2 row;
    std::size_t count = 0;
    for (; count < cells.size() && row.x < row_width; ++count) {
      cells[count].box.x = row.x + cell_gap_px;
      row = {row.x + cell_gap_px + cells[count].box.width,
             std::max(row.y, cells[count].box.height)};
    }
    all.width = std::max(all.width, row.x + cell_gap_px);
    all.height += cell_gap_px + row.y;
    for (ClipCell& cell : cells.first(count)) cell.box.y = all.height - cell.box.height;
    cells = cells.subspan(count);
  }
  return all;
}

class AtlasStage final : public Stage {
 public:
  AtlasStage(Sprites art, Sprites labels)
      : art_(std::move(art)), labels_(std::move(labels)), pages_(arrange_pages(art_.atlas(), 1)) {
    for (std::size_t clip = 0; clip < art_.atlas().clips().size(); ++clip)
      cells_.push_back(
          measure_cell(art_.atlas(), static_cast<ClipId>(clip), labels_.atlas().font({})));
    clips_box_ = arrange_cells(cells_);
  }

  RectF bounds() const override {
    if (!cells_.empty()) return clips_box_;
    return {0, 0, static_cast<float>(pages_.width), static_cast<float>(pages_.height)};
  }
  Camera camera() const override {
    return {{1100, 720}, Vec2{bounds().width, bounds().height} * 0.5F};
  }
  std::vector<std::string_view> overlays() const override { return {"anchors", "outlines"}; }

  std::int64_t time_us() const override { return time_us_; }
  void advance(std::int64_t elapsed_us, const MessageCallback& /*on_message*/) override {
    time_us_ += elapsed_us;
  }
  void restart() override { time_us_ = 0; }
  void aim(Direction direction) override { facing_ = direction; }

  Result<void> draw(DrawContext& context, const Camera& camera, std::string_view overlay,
                    float /*text_zoom*/) override {
    context.set_lighting(std::nullopt);
    context.push();
    context.multiply(camera.transform());
    if (camera.zoom < 1) context.set_sampling(Sampling::bilinear);
    const RectF seen = camera.visible();
    for (const ClipCell& cell : cells_) {
      if (cell.box.y < seen.y + seen.height && seen.y < cell.box.y + cell.box.height)
        draw_cell(context, cell, overlay == "anchors" ? 1 / camera.zoom : 0);
    }
    context.translate({0, cells_.empty() ? 0 : clips_box_.height + 4 * cell_gap_px});
    draw_atlas_pages(context, 1 / camera.zoom, overlay == "outlines");
    context.pop();
    return {};
  }

 private:
  void draw_cell(DrawContext& context, const ClipCell& cell, float guide_width) const {
    const Atlas& atlas = art_.atlas();
    ClipPlayer player(atlas, cell.clip, facing_);
    player.advance(atlas, time_us_ % cell.period_us);
    context.push();
    context.translate(Vec2{cell.box.x, cell.box.y} + cell.anchor);
    draw_clip(context, atlas, art_.pages(), player, {});
    if (guide_width > 0) draw_pose_guides(context, atlas, player.pose(atlas), guide_width);
    context.set_color({176, 184, 204, 255});
    draw_text(context, labels_.atlas(), labels_.pages(), {}, atlas.clip(cell.clip).name,
              {{0, cell.box.height - cell.anchor.y - clip_label_px + 2}, 1, {TextAlign::center}});
    context.pop();
  }

  void draw_atlas_pages(DrawContext& context, float line_width, bool outlines) const {
    const auto outline = [&](std::size_t page, const Rect& texels, Rgba color) {
      context.push();
      context.translate(pages_.corners[page]);
      context.set_color(color);
      draw_border(context, float_rect(texels), line_width, 1);
      context.pop();
    };
    for (std::size_t page = 0; page < art_.pages().size(); ++page) {
      const Rect whole = rect_at({}, art_.pages()[page].size);
      context.draw({art_.pages()[page], whole}, pages_.corners[page]);
      outline(page, whole, {128, 134, 152, 255});
    }
    if (!outlines) return;
    for (const Frame& frame : art_.atlas().frames())
      outline(frame.page, frame.rect, {32, 190, 160, 255});
  }

  Sprites art_;
  Sprites labels_;
  PageArrangement pages_;
  std::vector<ClipCell> cells_;
  RectF clips_box_;
  std::int64_t time_us_ = 0;
  Direction facing_ = Direction::e;
};

}  // namespace

std::unique_ptr<Stage> make_atlas_stage(Sprites art, Sprites labels) {
  return std::make_unique<AtlasStage>(std::move(art), std::move(labels));
}

}  // namespace asset::view
