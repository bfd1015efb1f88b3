#include <algorithm>

#include "core/text.hpp"
#include "iso/grid.hpp"
#include "preview/overlays/guides.hpp"
#include "preview/pictures/atlas_picture.hpp"
#include "preview/pictures/clip_picture.hpp"
#include "preview/viewer/open_stage.hpp"

namespace asset::view {
namespace {

constexpr float gap_above_pages_px = 32;

class AtlasStage final : public Stage {
 public:
  explicit AtlasStage(ClipGrid grid)
      : grid_(std::move(grid)), pages_(arrange_pages(art_.atlas(), 1)) {}

  RectF bounds() const override {
    if (alone_ != nullptr) return alone_->box;
    return grid_.cells().empty() ? pages_box() : grid_.box();
  }
  Camera camera() const override { return {window_size_to_browse, middle_of(bounds())}; }
  std::vector<std::string_view> overlays() const override { return {"anchors", "outlines"}; }

  std::vector<Landmark> landmarks() const override {
    std::vector<Landmark> found;
    for (const ClipGrid::Cell& cell : shown_cells())
      found.push_back({grid_.name_of(cell), Vec2{cell.box.x, cell.box.y} + cell.anchor});
    if (alone_ == nullptr) found.push_back({"", middle_of(pages_box())});
    return found;
  }
  std::string summary() const override {
    const Atlas& atlas = art_.atlas();
    return concat(count_of(std::ssize(atlas.frames()), "frame"), " and ",
                  count_of(std::ssize(atlas.clips()), "clip"), " on ",
                  count_of(std::ssize(atlas.pages()), "page"));
  }

  std::vector<std::string_view> parts() const override { return clip_names(art_.atlas()); }
  void show_part(std::string_view name) override {
    alone_ = nullptr;
    for (const ClipGrid::Cell& cell : grid_.cells()) {
      if (grid_.name_of(cell) == name) alone_ = &cell;
    }
  }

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
    for (const ClipGrid::Cell& cell : shown_cells()) {
      if (overlap(cell.box, seen))
        grid_.draw(context, cell, time_us_, facing_, overlay == "anchors" ? 1 / camera.zoom : 0);
    }
    context.translate({0, pages_box().y});
    if (alone_ == nullptr) draw_atlas_pages(context, 1 / camera.zoom, overlay == "outlines");
    context.pop();
    return {};
  }

 private:
  std::span<const ClipGrid::Cell> shown_cells() const {
    return alone_ != nullptr ? std::span(alone_, 1) : grid_.cells();
  }
  RectF pages_box() const {
    return {0, grid_.cells().empty() ? 0 : grid_.box().height + gap_above_pages_px,
            static_cast<float>(pages_.width), static_cast<float>(pages_.height)};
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
    for (const Frame& frame : art_.atlas().frames()) {
      for (const FramePiece& piece : FramePieces(frame))
        outline(piece.page, piece.rect, {32, 190, 160, 255});
    }
  }

  ClipGrid grid_;
  const Sprites& art_ = grid_.art();
  PageArrangement pages_;
  const ClipGrid::Cell* alone_ = nullptr;
  std::int64_t time_us_ = 0;
  Direction facing_ = Direction::e;
};

}  // namespace

std::unique_ptr<Stage> make_atlas_stage(ClipGrid grid) {
  return std::make_unique<AtlasStage>(std::move(grid));
}

}  // namespace asset::view
