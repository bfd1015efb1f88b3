#include <fmt/format.h>

#include <asset/scene/clip_bounds.hpp>
#include <asset/scene/draw_clip.hpp>
#include <cmath>
#include <mutex>

#include "assetview/commands.hpp"
#include "assetview/options.hpp"
#include "core/try.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "preview/overlays/map_overlays.hpp"
#include "preview/pictures/stream_png.hpp"

namespace asset::view {
namespace {

struct MapShot {
  MapView view;
  MapOverlays overlays;
  float zoom = 1;
  Rgba background{};
};

// The sprites that `--actor` stands on the map.
struct MapCast {
  LoadedAtlas art;
  std::vector<ClipPlayer> players;
  std::vector<Actor> actors;
};

Result<MapShot> read_map_shot(const cli::Arguments& arguments) {
  constexpr std::string_view orders[] = {"occlusion", "row"};
  constexpr std::string_view overlays[] = {"depth", "heights", "chunks"};
  MapShot shot{{.parallax = arguments.has("--parallax")}};
  ASSET_TRY(const std::size_t order, arguments.choice("--order", orders, 0));
  shot.view.order = static_cast<DepthOrder>(order);
  for (const std::string& name : arguments.all("--overlay")) {
    const Result<std::size_t> kind = parse_choice(name, overlays);
    if (!kind) return for_flag("--overlay", kind.error());
    (*kind == 0   ? shot.overlays.depth
     : *kind == 1 ? shot.overlays.heights
                  : shot.overlays.chunks) = true;
  }
  ASSET_TRY(shot.view.time_us, read_time_us(arguments));
  ASSET_TRY(const double zoom, read_zoom(arguments));
  shot.zoom = static_cast<float>(zoom);
  ASSET_TRY(shot.background, read_background(arguments));
  return shot;
}

Result<RectF> read_map_crop(const std::string& text) {
  const auto parts = split(text, ',');
  if (parts.size() == 4) {
    const auto corner = parse_point(concat(parts[0], ',', parts[1]));
    const auto size = parse_point(concat(parts[2], ',', parts[3]));
    if (corner && size && size->x > 0 && size->y > 0)
      return RectF{corner->x, corner->y, size->x, size->y};
  }
  return for_flag("--crop", unexpected_value("X,Y,W,H in map pixels, as in -320,0,640,480", text));
}

RectF around_whole_pixels(const RectF& rect) {
  const Vec2 corner{std::floor(rect.x), std::floor(rect.y)};
  return {corner.x, corner.y, std::ceil(rect.x + rect.width) - corner.x,
          std::ceil(rect.y + rect.height) - corner.y};
}

Result<void> set_shown_layers(const cli::Arguments& arguments, TileMap& map) {
  for (const bool shown : {false, true}) {
    for (const std::string& name : arguments.all(shown ? "--show" : "--hide")) {
      ASSET_TRY(const std::size_t layer, map.find_layer(name));
      map.set_layer_visible(layer, shown);
    }
  }
  return {};
}

Result<MapCast> read_map_cast(const cli::Arguments& arguments, const TileMap& map,
                              const LoadOptions& options, std::int64_t time_us) {
  MapCast cast;
  if (arguments.has("--actor") != arguments.has("--sprites"))
    return Error(codes::usage, {}, "--actor and --sprites go together", "give both");
  if (!arguments.has("--actor")) return cast;
  ASSET_TRY(cast.art, load_atlas(arguments.path("--sprites"), options));
  const Atlas& atlas = cast.art.atlas;
  for (const std::string& text : arguments.all("--actor")) {
    const std::size_t at = text.rfind('@');
    const Result<Vec2> position = parse_point(at == std::string::npos ? "" : text.substr(at + 1));
    if (!position) return for_flag("--actor", unexpected_value("CLIP@X,Y, as in idle@4.5,7", text));
    const Result<ClipId> clip = atlas.find_clip(text.substr(0, at));
    if (!clip) return clip.error().in_file(arguments.text("--sprites"));
    ClipPlayer& player = cast.players.emplace_back(atlas, *clip);
    player.advance(atlas, time_us);
    cast.actors.push_back(map.actor_at(*position, clip_bounds(atlas, player)));
  }
  return cast;
}

// Draws any rows of the picture, so that a large one need not be held whole.
class MapPicture {
 public:
  MapPicture(const TileMap& map, MapDrawer& drawer, MapCast& cast, Painter& painter,
             const MapShot& shot)
      : map_(map), drawer_(drawer), cast_(cast), painter_(painter), shot_(shot) {}

  Result<Image> draw(std::int32_t top, Size size) {
    const RectF& whole = shot_.view.visible;
    MapView view = shot_.view;
    view.focus = Vec2{whole.x + whole.width / 2, whole.y + whole.height / 2};
    view.visible = {whole.x, whole.y + static_cast<float>(top) / shot_.zoom - 1, whole.width,
                    static_cast<float>(size.height) / shot_.zoom + 2};
    DrawContext& context = painter_.context();
    context.translate({0, -static_cast<float>(top)});
    context.scale({shot_.zoom, shot_.zoom});
    context.translate({-whole.x, -whole.y});
    if (shot_.zoom < 1) context.set_sampling(Sampling::bilinear);
    drawer_.draw(context, map_, view, cast_.actors);
    const auto pages = painter_.pages().last(cast_.art.atlas.pages().size());
    for (std::size_t i = 0; i < cast_.actors.size(); ++i) {
      const Actor& actor = cast_.actors[i];
      draw_clip(context, cast_.art.atlas, pages, cast_.players[i], {actor.feet, actor.z});
    }
    draw_map_overlays(context, map_, shot_.overlays, view.visible, 1 / shot_.zoom);
    return painter_.take_picture(size);
  }

  Result<Bytes> encode(ImageFileFormat format, Size size, Job& job) {
    if (format != ImageFileFormat::png) {
      ASSET_TRY(const Image whole, draw(0, size));
      return encode_image_file(whole, format, job.workers);
    }
    std::mutex drawing;
    const auto draw_rows = [&](std::int32_t top, std::span<Rgba> rows) -> Result<void> {
      const std::scoped_lock lock(drawing);
      const auto count = static_cast<std::int32_t>(std::ssize(rows) / size.width);
      ASSET_TRY(const Image strip, draw(top, {size.width, count}));
      paste(strip, rows, size.width, {});
      return {};
    };
    return stream_png(size, draw_rows, job);
  }

 private:
  const TileMap& map_;
  MapDrawer& drawer_;
  MapCast& cast_;
  Painter& painter_;
  const MapShot& shot_;
};

Result<cli::Outcome> run_map(const cli::Arguments& arguments, Job& job) {
  const std::filesystem::path path = arguments.path("--output");
  const Output output{path, image_file_format(lower_ascii(to_utf8(path.extension())))};
  if (!output.still) {
    return Error(codes::usage, {to_utf8(path)}, "this command writes still pictures",
                 "end the name in .png, .jpg, .bmp or .tga");
  }
  ASSET_TRY(MapShot shot, read_map_shot(arguments));
  const LoadOptions options{&job.inputs, !arguments.has("--no-verify")};
  ASSET_TRY(TileMap map, load_map(arguments.path("MAP"), options));
  if (const auto set = set_shown_layers(arguments, map); !set)
    return set.error().in_file(arguments.text("MAP"));
  ASSET_TRY(LoadedAtlas tiles, map.load_atlas(options));
  ASSET_TRY(MapCast cast, read_map_cast(arguments, map, options, shot.view.time_us));
  std::move(cast.art.pages.begin(), cast.art.pages.end(), std::back_inserter(tiles.pages));
  ASSET_TRY(Painter painter, Painter::create(std::move(tiles.pages), {1, shot.background}));
  ASSET_TRY(MapDrawer drawer, MapDrawer::create(map, tiles.atlas, painter.pages()));

  RectF& area = shot.view.visible;
  if (arguments.has("--crop")) {
    ASSET_TRY(area, read_map_crop(arguments.text("--crop")));
  } else {
    area = drawer.bounds(map);
    for (const Actor& actor : cast.actors) area = united(area, actor.covers);
    area = around_whole_pixels(area);
  }
  const Result<Size> size =
      checked_picture_size(*output.still, std::max(1.0, std::ceil(double{area.width} * shot.zoom)),
                           std::max(1.0, std::ceil(double{area.height} * shot.zoom)));
  if (!size) return size.error().in_file(to_utf8(path));
  ASSET_TRY(const Bytes file,
            MapPicture(map, drawer, cast, painter, shot).encode(*output.still, *size, job));
  return write_view(
      output, file,
      fmt::format("{} px, from the map's pixel ({}, {})", concat(*size), area.x, area.y),
      JsonObject().add("size", *size).add("origin", Vec2{area.x, area.y}), job);
}

}  // namespace

cli::Command map_command() {
  return {
      "map",
      "Draw a baked map, with actors sorted among its tiles",
      {cli::built_file("MAP", "A *.map.json file")},
      {
          {"-o,--output", "FILE", ".png, .jpg, .bmp or .tga", true},
          {"--order", "ORDER", "occlusion (the default), or row to sort by the depth key"},
          {"--overlay", "KIND", "Mark the depth keys, heights or chunks; repeatable"},
          {"--sprites", "ATLAS", "The atlas of the actors"},
          {"--actor", "CLIP@X,Y", "Stand a clip at this position in cells; repeatable"},
          {"--time", "TIME", "Draw the map as it is then, as in 250ms or 1.5s"},
          {"--zoom", "Z", "Pixels a map pixel, such as 0.25 or 4 (default 1)"},
          {"--crop", "X,Y,W,H", "Draw only this part, in map pixels"},
          {"--parallax", "", "Shift layers and draw backdrops, as a camera on the middle would"},
          {"--show", "LAYER", "Draw this hidden layer; repeatable"},
          {"--hide", "LAYER", "Leave this layer out; repeatable"},
          {"--background", "COLOR", "rrggbb, rrggbbaa or R,G,B (default transparent)"},
          {"--no-verify", "", "Accept files that were changed after baking"},
      },
      {"assetview map level1.map.json -o level1.png",
       "assetview map level1.map.json -o heights.png --overlay heights --overlay chunks",
       "assetview map level1.map.json -o hero.png --sprites hero.atlas.json --actor idle@4.5,7"},
      run_map};
}

}  // namespace asset::view
