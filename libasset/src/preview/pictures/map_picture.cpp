#include "preview/pictures/map_picture.hpp"

#include <fmt/format.h>

#include <asset/game/level.hpp>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "preview/pictures/clip_picture.hpp"

namespace asset::view {
namespace {

Result<void> set_layers_visible(TileMap& map, std::span<const std::string> names, bool visible,
                                const std::filesystem::path& file) {
  for (const std::string& name : names) {
    if (const Result<void> set = set_layer_visible(map, name, visible); !set)
      return set.error().in_file(to_utf8(file));
  }
  return {};
}

Result<std::vector<Character>> load_characters(const MapShot& shot, Backend& backend) {
  std::vector<Character> characters;
  if (shot.actors.empty()) return characters;
  ASSET_TRY(const Sprites sprites, load_sprites(backend, shot.sprites.path, shot.sprites.options));
  for (const auto& [name, position] : shot.actors) {
    const Result<ClipId> clip =
        sprites.atlas().find_clip(full_clip_name(name, clip_names(sprites.atlas())));
    if (!clip) return clip.error().in_file(to_utf8(shot.sprites.path));
    characters.emplace_back(sprites, *clip).position = position;
    characters.back().advance(std::chrono::microseconds(shot.view.time_us));
  }
  return characters;
}

RectF bounds_of_all(const Level& level, std::span<const Character> characters) {
  RectF rect = level.bounds();
  for (const Character& character : characters)
    rect = united(rect, level.actor_of(character).covers);
  return rect;
}

RectF rounded_outward(const RectF& rect) {
  const Vec2 corner{std::floor(rect.x), std::floor(rect.y)};
  return {corner.x, corner.y, std::ceil(rect.x + rect.width) - corner.x,
          std::ceil(rect.y + rect.height) - corner.y};
}

}  // namespace

Result<Rendering> render_map(const MapShot& shot, const Output& output, Job& job) {
  ASSET_TRY(Painter painter, Painter::create({}, output));
  ASSET_TRY(Level level, load_level(painter.backend(), shot.map.path, shot.map.options));
  ASSET_CHECK(set_layers_visible(level.map(), shot.hidden_layers, false, shot.map.path));
  ASSET_CHECK(set_layers_visible(level.map(), shot.shown_layers, true, shot.map.path));
  ASSET_TRY(const auto characters, load_characters(shot, painter.backend()));

  const auto draw = [&](const MapView& view, const Transform& camera) {
    DrawContext& context = painter.look_through(camera);
    level.draw_view(context, view, characters);
    draw_map_overlays(context, level.map(), shot.overlays, view.visible, 1 / painter.zoom());
    return painter.flush();
  };
  const RectF bounds = output.crop ? *output.crop : bounds_of_all(level, characters);
  return render_map_area(bounds, shot.view, draw, painter, output, job);
}

Result<void> set_layer_visible(TileMap& map, const std::string& name, bool visible) {
  const Result<std::size_t> named = map.find_layer(name);
  bool found = false;
  for (std::size_t i = 0; i < map.layers().size(); ++i) {
    const bool is_in_group = (map.layers()[i].group + '/').starts_with(name + '/') && !name.empty();
    if (!is_in_group && !(named && *named == i)) continue;
    map.set_layer_visible(i, visible);
    found = true;
  }
  if (!found) return named.error();
  return {};
}

Result<Rendering> render_map_area(const RectF& bounds, const MapView& whole_view,
                                  const MapPainter& draw, Painter& painter, const Output& output,
                                  Job& job) {
  const float zoom = painter.zoom();
  const RectF whole = output.crop ? *output.crop : rounded_outward(bounds);
  ASSET_TRY(const Size size,
            checked_size(output, std::max(1.0, std::ceil(double{whole.width} * zoom)),
                         std::max(1.0, std::ceil(double{whole.height} * zoom))));
  std::mutex drawing;
  const auto paint = [&](std::int32_t top, std::span<Rgba> rows) -> Result<void> {
    const std::scoped_lock lock(drawing);
    const auto height = static_cast<std::int32_t>(std::ssize(rows) / size.width);
    MapView view = whole_view;
    view.transparent_target = true;
    view.focus = Vec2{whole.x + whole.width / 2, whole.y + whole.height / 2};
    view.visible = {whole.x, whole.y + static_cast<float>(top) / zoom - 1, whole.width,
                    static_cast<float>(height) / zoom + 2};
    painter.begin_picture({size.width, height});
    ASSET_CHECK(
        draw(view,
             {{zoom, 0}, {0, zoom}, {-whole.x * zoom, -whole.y * zoom - static_cast<float>(top)}}));
    paste(painter.take_picture(), rows, size.width, {});
    return {};
  };
  ASSET_TRY(Rendering made, encode_rows(output, size, paint, job));
  made.summary =
      fmt::format("{} px, from the map's pixel ({}, {})", concat(size), whole.x, whole.y);
  made.facts.add("size", size).add("origin", Vec2{whole.x, whole.y});
  return made;
}

}  // namespace asset::view
