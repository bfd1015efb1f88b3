#include <algorithm>

#include "core/text.hpp"
#include "iso/grid.hpp"
#include "preview/overlays/map_overlays.hpp"
#include "preview/viewer/open_stage.hpp"

namespace asset::view {
namespace {

// A frame is sorted as a whole, so the layers of maps that lie on top of each other would mix.
// So the maps that are shown together have one depth.
class WorldStage final : public Stage {
 public:
  explicit WorldStage(PlacedWorld world) : world_(std::move(world)) {
    for (const PlacedMap& each : world_.maps) covers_.push_back(each.covers());
    show_part({});
  }

  RectF bounds() const override { return bounds_; }
  Camera camera() const override { return {window_size_to_browse, middle_of(bounds_)}; }
  std::vector<std::string_view> overlays() const override { return {"heights", "depth", "chunks"}; }
  std::vector<Landmark> landmarks() const override { return {{"origin", {}}}; }
  std::string summary() const override { return count_of(std::ssize(world_.maps), "map"); }

  std::vector<std::string_view> parts() const override {
    std::vector<std::string_view> names;
    names.reserve(world_.maps.size());
    for (const PlacedMap& each : world_.maps) names.push_back(each.name);
    return names;
  }
  void show_part(std::string_view name) override {
    const auto nearest_to_0 = std::ranges::min_element(
        world_.maps, {}, [](const PlacedMap& each) { return std::abs(each.depth); });
    shown_.clear();
    bounds_ = {};
    for (std::size_t i = 0; i < world_.maps.size(); ++i) {
      const PlacedMap& each = world_.maps[i];
      if (name.empty() ? each.depth != nearest_to_0->depth : each.name != name) continue;
      shown_.push_back(i);
      bounds_ = united(bounds_, covers_[i]);
    }
  }

  std::int64_t time_us() const override { return time_us_; }
  void advance(std::int64_t elapsed_us, const MessageCallback& /*on_message*/) override {
    time_us_ += elapsed_us;
  }
  void restart() override { time_us_ = 0; }
  void aim(Direction /*direction*/) override {}

  Result<void> draw(DrawContext& context, const Camera& camera, std::string_view overlay,
                    float /*text_zoom*/) override {
    context.set_lighting(std::nullopt);
    for (const std::size_t i : shown_) {
      if (!overlap(covers_[i], camera.visible())) continue;
      PlacedMap& each = world_.maps[i];
      const MapView view = each.own_view({.visible = camera.visible(),
                                          .time_us = time_us_,
                                          .parallax = false,
                                          .transparent_target = true});
      context.push();
      context.multiply(camera.transform());
      context.translate(each.offset);
      if (camera.zoom < 1) context.set_sampling(Sampling::bilinear);
      context.set_color(each.map.info().background);
      context.fill_rect(each.map.info().page, INT64_MIN);
      context.set_color({255, 255, 255, 255});
      each.drawer.draw(context, each.map, view);
      context.set_layer(Layer::overlay);
      draw_map_overlays(context, each.map,
                        {overlay == "depth", overlay == "heights", overlay == "chunks"},
                        view.visible, 1 / camera.zoom);
      context.pop();
    }
    return {};
  }

 private:
  PlacedWorld world_;
  std::vector<RectF> covers_;
  std::vector<std::size_t> shown_;
  RectF bounds_;
  std::int64_t time_us_ = 0;
};

}  // namespace

std::unique_ptr<Stage> make_world_stage(PlacedWorld world) {
  return std::make_unique<WorldStage>(std::move(world));
}

}  // namespace asset::view
