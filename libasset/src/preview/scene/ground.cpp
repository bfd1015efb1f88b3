#include "preview/scene/ground.hpp"

#include <algorithm>
#include <asset/game/level.hpp>
#include <asset/infinity/area_drawer.hpp>

#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"
#include "preview/overlays/area_marks.hpp"
#include "preview/overlays/map_overlays.hpp"

namespace asset::view {
namespace {

class MapGround final : public Ground {
 public:
  explicit MapGround(Level level) : level_(std::move(level)), bounds_(level_.bounds()) {}

  RectF bounds() const override { return bounds_; }
  Rgba background() const override { return map_.info().background; }
  std::vector<std::string_view> overlays() const override { return {"heights", "depth", "chunks"}; }
  Actor place(Vec2 position, const RectF& sprite) const override {
    return map_.actor_at(position, sprite);
  }
  Vec2 flat_pixel_of(Vec2 position) const override {
    return map_.info().projection.to_screen(position);
  }

  NamedPoints objects_by_name() const override {
    NamedPoints found;
    for (const MapLayer& layer : map_.layers()) {
      for (const MapObject& object : layer.objects) found[object.name].push_back(object.position);
    }
    found.erase("");
    return found;
  }

  NamedPoints tiles_by_class() const override {
    NamedPoints found;
    for (std::size_t layer = 0; layer < map_.layers().size(); ++layer) {
      for (const MapObject& object : map_.layers()[layer].objects) {
        const MapTile* tile = object.class_name.empty() ? map_.find_tile(object.tile) : nullptr;
        found[tile != nullptr ? tile->class_name : object.class_name].push_back(
            pixel_of(object.position));
      }
      if (map_.layers()[layer].kind == LayerKind::tiles) add_cells_by_class(layer, found);
    }
    found.erase("");
    return found;
  }

  Result<void> draw(DrawContext& context, const Camera& camera, std::int64_t time_us,
                    std::string_view overlay, std::span<Actor> actors) override {
    level_.draw_map(context, {.visible = camera.visible(), .time_us = time_us}, actors);
    context.push();
    context.set_layer(Layer::overlay);
    draw_map_overlays(context, map_,
                      {overlay == "depth", overlay == "heights", overlay == "chunks"},
                      camera.visible(), 1 / camera.zoom);
    context.pop();
    return {};
  }

 private:
  void add_cells_by_class(std::size_t layer, NamedPoints& found) const {
    const DepthTable& table = *map_.ground(layer);
    const std::int32_t side = map_.info().chunk_tiles;
    std::vector<Point> cells;
    for (const Point chunk : map_.chunks(layer)) {
      for_each_cell({chunk.x * side, chunk.y * side, side, side}, [&](Point cell) {
        const MapTile* tile = map_.tile_at(layer, cell);
        if (tile != nullptr && !tile->class_name.empty()) cells.push_back(cell);
      });
    }
    std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    for (const Point cell : cells) {
      const std::int32_t height = table.height_at(cell) + map_.cell(layer, cell).height_offset;
      found[map_.tile_at(layer, cell)->class_name].push_back(
          map_.info().projection.to_screen(cell_center(cell), static_cast<float>(height)) +
          map_.layers()[layer].offset);
    }
  }

  Level level_;
  const TileMap& map_ = level_.map();
  RectF bounds_;
};

class AreaGround final : public Ground {
 public:
  AreaGround(infinity::Area area, bool doors_closed, const StageSource& source)
      : drawer_(source.backend), doors_closed_(doors_closed) {
    drawer_.load(std::move(area), &source.warnings);
  }

  RectF bounds() const override {
    const Size cells = drawer_.area().wed.base().size;
    return {0, 0, static_cast<float>(cells.width * infinity::cell_px),
            static_cast<float>(cells.height * infinity::cell_px)};
  }
  std::vector<std::string_view> overlays() const override { return {"walls", "grid", "doors"}; }

  Result<void> draw(DrawContext& context, const Camera& camera, std::int64_t time_us,
                    std::string_view overlay, std::span<Actor> actors) override {
    if (++frames_ % frames_between_sweeps == 0) drawer_.release_unseen();
    const infinity::Wed& wed = drawer_.area().wed;
    const AreaMarks marks{overlay == "walls", overlay == "grid",
                          doors_closed_ != (overlay == "doors")};
    for (std::size_t door = 0; door < wed.doors.size(); ++door)
      drawer_.set_door_closed(door, marks.doors_closed);
    const Rect visible = pixels_within(camera.visible());
    ASSET_CHECK(drawer_.draw(context, {.visible = visible, .time_us = time_us}));
    context.push();
    context.set_layer(Layer::overlay);
    draw_marks(wed, marks, visible, 1 / camera.zoom, context);
    context.pop();
    return Ground::draw(context, camera, time_us, overlay, actors);
  }

 private:
  // Several seconds, so that animated tiles are not decoded again in every loop.
  static constexpr std::uint32_t frames_between_sweeps = 600;

  Rect pixels_within(const RectF& seen) const {
    const auto held = [](float edge, float side) {
      return static_cast<std::int32_t>(std::clamp(edge, 0.0F, side));
    };
    const RectF all = bounds();
    const Point corner{held(seen.x, all.width), held(seen.y, all.height)};
    return rect_at(corner, {held(seen.x + seen.width + 1, all.width) - corner.x,
                            held(seen.y + seen.height + 1, all.height) - corner.y});
  }

  infinity::AreaDrawer drawer_;
  bool doors_closed_;
  std::uint32_t frames_ = 0;
};

}  // namespace

Result<void> Ground::draw(DrawContext& /*context*/, const Camera& /*camera*/,
                          std::int64_t /*time_us*/, std::string_view /*overlay*/,
                          std::span<Actor> actors) {
  // Lower on the screen is in front. As on a map, z - 1 and z + 1 stay free.
  constexpr std::int64_t above_ground = std::int64_t{1} << 40;
  for (Actor& actor : actors)
    actor.z = above_ground + 4 * static_cast<std::int64_t>(16 * actor.feet.y);
  return {};
}

Result<std::unique_ptr<Ground>> load_map_ground(const BuiltFile& map, Backend& backend) {
  ASSET_TRY(Level level, load_level(backend, map.path, map.options));
  return {std::make_unique<MapGround>(std::move(level))};
}

Result<std::unique_ptr<Ground>> load_area_ground(const std::filesystem::path& path,
                                                 const AreaSettings& settings,
                                                 const StageSource& source) {
  infinity::TilesetOptions options{source.options.files, &source.warnings, settings.search_folders};
  options.extra_formats = &tool_formats;
  ASSET_TRY(infinity::Area area, infinity::load_area(path, options));
  return {std::make_unique<AreaGround>(std::move(area), settings.doors_closed, source)};
}

}  // namespace asset::view
