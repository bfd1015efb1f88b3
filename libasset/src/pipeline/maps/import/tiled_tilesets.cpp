#include "pipeline/maps/import/tiled_tilesets.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/read/base64.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"
#include "pipeline/maps/import/tiled_file.hpp"
#include "pipeline/maps/import/tiled_objects.hpp"
#include "pipeline/maps/import/tiled_properties.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/pixels/alpha.hpp"
#include "pipeline/sprites/pack/load/trim.hpp"

namespace asset {
namespace {

constexpr std::size_t max_reported_ids = 20;

std::optional<Vec2> anchor_of_objects(XmlValue tileset) {
  constexpr std::string_view names[] = {"topleft",     "top",        "topright",   "left",
                                        "center",      "right",      "bottomleft", "bottom",
                                        "bottomright", "unspecified"};
  const auto index =
      static_cast<std::int32_t>(tileset.choice("objectalignment", names).value_or(9));
  if (index == 9) return std::nullopt;
  return to_vec2({index % 3, index / 3}) * 0.5F;
}

// Returns the offset that centres the tile in its cell.
Vec2 fit_to_grid(MapTile& tile, Vec2 grid, bool keep_aspect) {
  Vec2 scale{grid.x / tile.size.x, grid.y / tile.size.y};
  if (keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  tile.size = {tile.size.x * scale.x, tile.size.y * scale.y};
  const Vec2 centering{(grid.x - tile.size.x) / 2, (tile.size.y - grid.y) / 2};
  tile.offset = Vec2{tile.offset.x * scale.x, tile.offset.y * scale.y} + centering;
  for (MapObject& shape : tile.shapes) {
    for (Vec2* each : {&shape.position, &shape.size})
      *each = {each->x * scale.x, each->y * scale.y};
    for (Vec2& point : shape.points) point = {point.x * scale.x, point.y * scale.y};
  }
  return centering;
}

// A frame is another tile's own picture, whether or not that is animated too.
Result<std::vector<SourceFrame>> animation_of(XmlValue entry, std::uint32_t first_id,
                                              const std::map<std::uint32_t, SourceTile>& tiles) {
  constexpr std::int64_t longest_ms = limits::frame_duration_us / 1000;
  std::vector<SourceFrame> frames;
  for (const XmlValue frame : entry.child("animation").children("frame")) {
    const std::uint32_t id = frame.integer("tileid", 0U, max_tile_id).value_or(0);
    const auto shown = tiles.find(first_id + id);
    if (shown == tiles.end()) {
      return Error(codes::tile_undefined, frame.place(),
                   concat("the animation of tile ", entry.text("id"), " shows tile ", id,
                          ", which has no picture"));
    }
    const std::int64_t duration_ms =
        frame.integer<std::int64_t>("duration", 0, INT32_MAX).value_or(0);
    frames.push_back(shown->second.frames.front());
    // Tiled stops forever at a frame without a duration.
    frames.back().duration_us =
        1000 * (duration_ms == 0 ? longest_ms : std::min(duration_ms, longest_ms));
  }
  return frames;
}

}  // namespace

void TiledTilesets::add(XmlValue reference) {
  if (!reference.require({"firstgid"})) return;
  const auto first_id = reference.integer("firstgid", 1U, max_tile_id);
  if (first_id) add_at(*first_id, reference);
}

std::uint32_t TiledTilesets::first_id_for_template(XmlValue reference) {
  const std::filesystem::path file = path_named_by(reference, "source");
  for (const auto& [first_id, tileset] : tilesets_) {
    if (tileset.file == file || is_same_file(tileset.file, file)) return first_id;
  }
  // Far from the map's own ids, so that a wrong id is still detected.
  const std::uint32_t last = std::max(map_.tiles.empty() ? 0 : map_.tiles.rbegin()->first,
                                      tilesets_.empty() ? 0 : tilesets_.rbegin()->first);
  const std::uint32_t first_id = std::min(last + (1U << 20), max_tile_id);
  add_at(first_id, reference);
  return first_id;
}

void TiledTilesets::add_at(std::uint32_t first_id, XmlValue reference) {
  // A tileset whose image had shrunk when the map was saved ends where the next begins.
  map_.tiles.erase(map_.tiles.lower_bound(first_id),
                   tilesets_.upper_bound(first_id) == tilesets_.end()
                       ? map_.tiles.end()
                       : map_.tiles.lower_bound(tilesets_.upper_bound(first_id)->first));
  failures_.erase(first_id);
  Tileset& tileset = tilesets_[first_id] = {};
  if (!reference.has("source")) return read(first_id, reference, tileset);
  tileset.file = path_named_by(reference, "source");
  const Result<TiledFile> file = load_tiled_file(tileset.file, "tileset", reference.place(), job_);
  if (file) return read(first_id, file->value(job_.log), tileset);
  failures_.emplace(first_id, Failure{file.error(), true});
}

void TiledTilesets::describe_tileset(XmlValue element, const std::string& name) {
  EditorItem tileset = values_.editor_item(element, "tileset");
  tileset.name = name;
  for (const XmlValue set : element.child("wangsets").children("wangset")) {
    EditorItem terrains = values_.editor_item(set, "wangset");
    for (const XmlValue terrain : set.children("wangcolor"))
      add_if_it_has_data(terrains.children, values_.editor_item(terrain, "wangcolor"));
    add_if_it_has_data(tileset.children, std::move(terrains));
  }
  add_if_it_has_data(map_.info.tilesets, std::move(tileset));
}

void TiledTilesets::describe_tile(XmlValue entry, SourceTile& source, NamedValues& stated) {
  MapTile& tile = source.tile;
  tile.class_name = tiled_class(entry, tile.class_name);
  stated = overridden(stated, values_.stated(entry));
  tile.properties =
      values_.to_properties(overridden(values_.defaults(tile.class_name, "tile"), stated), entry);
  tile.probability =
      static_cast<float>(entry.number("probability", 0, max_map_number).value_or(tile.probability));
  source.height = stated_height(tile.properties, entry.place(), job_.log);
  tile.footprint = stated_footprint(tile.properties, entry.place(), job_.log).value_or(Size{});
  for (MapObject& shape : read_collision_shapes(entry.child("objectgroup"), values_))
    tile.shapes.push_back(std::move(shape));
}

void TiledTilesets::read(std::uint32_t first_id, XmlValue element, Tileset& tileset) {
  std::string name = element.text("name");
  if (name.empty()) name = "tiles";
  if (std::any_of(tilesets_.begin(), tilesets_.end(),
                  [&](const auto& other) { return other.second.name == name; }))
    name += concat('@', first_id);
  tileset.name = name;
  tileset.anchor = anchor_of_objects(element);
  tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
  describe_tileset(element, name);

  Tiles tiles;
  const bool is_sheet =
      element.child("image").has("source") || element.child("image").child("data");
  if (const auto cut = is_sheet ? cut_sheet(first_id, element, name, tiles) : Result<void>();
      !cut) {
    failures_.emplace(first_id, Failure{cut.error(), true});
    return;
  }
  std::vector<std::pair<std::uint32_t, XmlValue>> entries;
  for (const XmlValue entry : element.children("tile")) {
    const auto local = entry.integer("id", 0U, max_tile_id - first_id);
    if (!entry.require({"id"}) || !local) continue;
    const std::uint32_t id = first_id + *local;
    if (entry.child("image") && !is_sheet) {
      Result<SourceTile> tile = tile_of_image(id, entry, concat(name, '/', *local));
      if (tile) {
        tiles.emplace(id, *std::move(tile));
      } else {
        failures_.emplace(id, Failure{tile.error(), false});
      }
    }
    entries.emplace_back(id, entry);
  }
  std::map<std::uint32_t, std::vector<SourceFrame>> animations;
  std::map<std::uint32_t, NamedValues> stated;
  for (const auto& [id, entry] : entries) {
    if (!tiles.contains(id)) continue;
    describe_tile(entry, tiles[id], stated[id]);
    auto frames = animation_of(entry, first_id, tiles);
    if (!frames) failures_.emplace(id, Failure{frames.error(), false});
    if (frames && !frames->empty()) animations[id] = *std::move(frames);
  }

  const XmlValue offset = element.child("tileoffset");
  const Vec2 shift{tiled_number(offset, "x"), tiled_number(offset, "y")};
  const auto next = tilesets_.upper_bound(first_id);
  for (auto& [id, source] : tiles) {
    if (failures_.contains(id) || (next != tilesets_.end() && id >= next->first)) continue;
    source.tile.tileset = name;
    source.tile.offset = shift;
    source.tile.animated = animations.contains(id);
    if (source.tile.animated) source.frames = std::move(animations[id]);
    Inheritance& inheritance = inheritances_[id] = {std::move(stated[id]), source.tile.size};
    if (element.text("tilerendersize") == "grid")
      inheritance.centering = fit_to_grid(source.tile, to_vec2(cell_), tileset.keeps_aspect);
    map_.tiles.emplace(id, std::move(source));
  }
}

Result<void> TiledTilesets::cut_sheet(std::uint32_t first_id, XmlValue element,
                                      const std::string& name, Tiles& tiles) {
  element.require({"tilewidth", "tileheight"});
  const auto width = element.integer("tilewidth", 1, max_tile_px);
  const auto height = element.integer("tileheight", 1, max_tile_px);
  const std::int32_t margin = element.integer("margin", 0, max_tile_px).value_or(0);
  const std::int32_t spacing = element.integer("spacing", 0, max_tile_px).value_or(0);
  ASSET_TRY(const auto picture, picture_of(element.child("image")));
  if (!width || !height) return {};
  // Like Tiled, this uses the size of the image and not the size stored in the tileset.
  const Size counts{std::max(0, picture->pixels.width() - margin + spacing) / (*width + spacing),
                    std::max(0, picture->pixels.height() - margin + spacing) / (*height + spacing)};
  if (counts.area() >
      std::min<std::int64_t>(limits::frames - tiles_cut_, max_tile_id - first_id + 1)) {
    return Error(codes::over_limit, element.place(),
                 concat("with this tileset's ", counts, " tiles, the map exceeds the limit of ",
                        limits::frames));
  }
  tiles_cut_ += counts.area();
  std::uint32_t id = first_id;
  for_each_cell(rect_at({}, counts), [&](Point cell) {
    const Rect rect{margin + cell.x * (*width + spacing), margin + cell.y * (*height + spacing),
                    *width, *height};
    tiles.emplace(id, tile_of_frame(id, {concat(name, '/', id - first_id), picture, rect}));
    ++id;
  });
  return {};
}

Result<SourceTile> TiledTilesets::tile_of_image(std::uint32_t id, XmlValue entry,
                                                std::string name) {
  ASSET_TRY(const auto picture, picture_of(entry.child("image")));
  const Rect all = picture->pixels.bounds();
  constexpr std::int32_t most = limits::image_side;
  const Rect rect{entry.integer("x", 0, most).value_or(0), entry.integer("y", 0, most).value_or(0),
                  entry.integer("width", 1, most).value_or(all.width),
                  entry.integer("height", 1, most).value_or(all.height)};
  if (contains(all, rect)) return tile_of_frame(id, {std::move(name), picture, rect});
  return Error(
      codes::tile_outside_image, entry.place(),
      concat("the tile has the pixels ", rect, ", but ", picture->file, " is ", all.size()));
}

Result<std::shared_ptr<const SourcePicture>> TiledTilesets::picture_of(XmlValue image) {
  const std::optional<Rgba> key = tiled_color(image, "trans");
  std::shared_ptr<SourcePicture> picture;
  std::string cached_as;
  if (const XmlValue data = image.child("data")) {
    Result<Image> pixels = decode_image(from_base64(data.content()).value_or(Bytes()));
    if (!pixels) return pixels.error().in_file(to_string(data.place()));
    picture = std::make_shared<SourcePicture>(SourcePicture{*std::move(pixels), data.place().file});
  } else {
    const std::filesystem::path path = path_named_by(image, "source");
    cached_as = concat(image.text("trans"), ':', to_utf8(path));
    if (const auto known = pictures_.find(cached_as); known != pictures_.end())
      return known->second;
    ASSET_TRY(picture, load_picture(path, image.place(), job_));
  }
  if (key) picture->had_visible_pixel = has_visible_pixel(picture->pixels);
  if (key) apply_color_key(picture->pixels.pixels(), *key);
  return pictures_[cached_as] = picture;
}

const TiledTilesets::Tileset& TiledTilesets::tileset_of(std::uint32_t id) const {
  return std::prev(tilesets_.upper_bound(id))->second;
}

TiledTilesets::Failure* TiledTilesets::failure_of(std::uint32_t id) {
  if (const auto own = failures_.find(id); own != failures_.end()) return &own->second;
  const auto after = tilesets_.upper_bound(id);
  if (after == tilesets_.begin()) return nullptr;
  const auto shared = failures_.find(std::prev(after)->first);
  return shared != failures_.end() && shared->second.whole_tileset ? &shared->second : nullptr;
}

const SourceTile* TiledTilesets::use(std::uint32_t id, const Place& place,
                                     const std::function<std::string()>& user) {
  if (const auto found = map_.tiles.find(id); found != map_.tiles.end()) {
    found->second.used = true;
    return &found->second;
  }
  if (Failure* failure = failure_of(id)) {
    if (!std::exchange(failure->reported, true)) failure->error.write_to(job_.log);
  } else if (reported_ids_.size() < max_reported_ids && reported_ids_.insert(id).second) {
    const auto below = map_.tiles.lower_bound(id);
    job_.log.error(codes::tile_undefined, place,
                   concat(user(), " has the tile id ", id, ", which is outside every tileset",
                          below == map_.tiles.begin()
                              ? std::string()
                              : concat("; the nearest below is ", std::prev(below)->first, " of ",
                                       in_quotes(std::prev(below)->second.tile.tileset))));
  }
  return nullptr;
}

std::optional<std::uint32_t> TiledTilesets::local_id(std::uint32_t id, const Place& place,
                                                     const std::function<std::string()>& user) {
  if (!map_.tiles.contains(id) && failure_of(id) == nullptr && use(id, place, user) == nullptr)
    return std::nullopt;
  return id - std::prev(tilesets_.upper_bound(id))->first;
}

void TiledTilesets::warn_of_unused_failures() {
  for (const auto& [id, failure] : failures_) {
    if (failure.reported) continue;
    for (Diagnostic diagnostic : failure.error.diagnostics()) {
      diagnostic.severity = Severity::warning;
      diagnostic.cause += ", but the map draws nothing of it";
      job_.log.write(std::move(diagnostic));
    }
  }
}

}  // namespace asset
