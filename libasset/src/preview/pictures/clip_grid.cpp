#include "preview/pictures/clip_grid.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/draw/draw_text.hpp>
#include <asset/scene/draw_clip.hpp>
#include <asset/sprite/label_font.hpp>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "preview/overlays/guides.hpp"
#include "preview/pictures/clip_picture.hpp"
#include "preview/pictures/painter.hpp"

namespace asset::view {
namespace {

constexpr float cell_gap_px = 8;
constexpr float clip_label_px = 12;
constexpr std::int64_t rest_after_end_us = 600'000;

ClipGrid::Cell measure_cell(const Atlas& atlas, ClipId id, const Font& font) {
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
  ClipGrid::Cell cell{
      id, {0, 0, 2 * anchor.x, anchor.y + std::ceil(below) + clip_label_px}, anchor};
  const Advanced all = ClipPlayer(atlas, id).advance(atlas, ClipPlayer::max_step_us);
  if (all.ended) cell.period_us = ClipPlayer::max_step_us - all.leftover_us + rest_after_end_us;
  return cell;
}

// In rows that together are about 3 by 2, with the names of a row on one line.
RectF arrange_cells(std::span<ClipGrid::Cell> cells) {
  float area = 0;
  for (const ClipGrid::Cell& cell : cells)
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
    for (ClipGrid::Cell& cell : cells.first(count)) cell.box.y = all.height - cell.box.height;
    cells = cells.subspan(count);
  }
  return all;
}

// The times at which any clip changes its frame, but no closer than a GIF can hold; then the end.
std::vector<std::int64_t> grid_times_us(const ClipGrid& grid) {
  constexpr std::int64_t min_step_us = 20'000;
  constexpr std::int64_t max_length_us = 10'000'000;
  const Atlas& atlas = grid.art().atlas();
  std::int64_t length_us = min_step_us;
  for (const ClipGrid::Cell& cell : grid.cells()) {
    const std::int64_t passes = atlas.clip(cell.clip).mode == ClipMode::pingpong ? 2 : 1;
    length_us =
        std::max(length_us, cell.period_us != INT64_MAX
                                ? cell.period_us
                                : passes * ClipPlayer(atlas, cell.clip).pass_left_us(atlas));
  }
  length_us = std::min(length_us, max_length_us);
  std::vector<std::int64_t> times_us{0};
  while (times_us.back() < length_us) {
    std::int64_t step_us = length_us;
    for (const ClipGrid::Cell& cell : grid.cells()) {
      const std::int64_t own_us = times_us.back() % cell.period_us;
      ClipPlayer player(atlas, cell.clip);
      player.advance(atlas, own_us);
      step_us =
          std::min(step_us, player.finished() ? cell.period_us - own_us : player.frame_left_us());
    }
    times_us.push_back(std::min(length_us, times_us.back() + std::max(step_us, min_step_us)));
  }
  return times_us;
}

}  // namespace

ClipGrid::ClipGrid(Sprites art, Sprites labels) : art_(std::move(art)), labels_(std::move(labels)) {
  for (std::size_t clip = 0; clip < art_.atlas().clips().size(); ++clip)
    cells_.push_back(
        measure_cell(art_.atlas(), static_cast<ClipId>(clip), labels_.atlas().font({})));
  box_ = arrange_cells(cells_);
}

void ClipGrid::draw(DrawContext& context, const Cell& cell, std::int64_t time_us, Direction facing,
                    float guide_width) const {
  const Atlas& atlas = art_.atlas();
  ClipPlayer player(atlas, cell.clip, facing);
  player.advance(atlas, time_us % cell.period_us);
  context.push();
  context.translate(Vec2{cell.box.x, cell.box.y} + cell.anchor);
  draw_clip(context, atlas, art_.pages(), player, {});
  if (guide_width > 0) draw_pose_guides(context, atlas, player.pose(atlas), guide_width);
  context.set_color({176, 184, 204, 255});
  draw_text(context, labels_.atlas(), labels_.pages(), {}, name_of(cell),
            {{0, cell.box.height - cell.anchor.y - clip_label_px + 2}, 1, {TextAlign::center}});
  context.pop();
}

Result<Rendering> render_all_clips(LoadedAtlas loaded, const Output& output, Job& job) {
  const std::int64_t clips = std::ssize(loaded.atlas.clips());
  if (clips == 1) return render_clip(std::move(loaded), ClipId{}, {.loop = true}, output, job);
  if (clips == 0) {
    return Error(codes::wrong_kind, {}, "there is no clip to animate",
                 "cut a sheet into frames with --grid, or write a .png");
  }
  ASSET_TRY(Painter painter, Painter::create({}, output));
  ASSET_TRY(Sprites art, Sprites::create(painter.backend(), std::move(loaded)));
  ASSET_TRY(Sprites labels, Sprites::create(painter.backend(), label_font()));
  const ClipGrid grid(std::move(art), std::move(labels));
  ASSET_TRY(const Size size, checked_size(output, std::ceil(grid.box().width) * output.zoom,
                                          std::ceil(grid.box().height) * output.zoom));
  const std::vector<std::int64_t> times_us = grid_times_us(grid);
  const auto draw = [&](std::size_t frame) {
    DrawContext& context = painter.look_through({{painter.zoom(), 0}, {0, painter.zoom()}, {}});
    for (const ClipGrid::Cell& cell : grid.cells())
      grid.draw(context, cell, times_us[frame], Direction::e, 0);
    return painter.render_picture(size);
  };
  ASSET_TRY(
      Bytes file,
      encode_frames(output, {size, times_us, draw, "draw one clip with `assetview clip`"}, job));
  const std::int64_t frames = std::ssize(times_us) - 1;
  return Rendering{
      std::move(file),
      concat(count_of(clips, "clip"), " in ", count_of(frames, "frame"), " of ", size, " px"),
      JsonObject().add("size", size).add("frames", frames).add("clips", clips)};
}

}  // namespace asset::view
