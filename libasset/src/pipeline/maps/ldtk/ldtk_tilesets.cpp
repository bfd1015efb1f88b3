#include "pipeline/maps/ldtk/ldtk_tilesets.hpp"

#include "core/text.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset::ldtk {
namespace {

void read_tile_properties(JsonValue entry, Tileset& tileset) {
  std::map<std::uint32_t, std::vector<PropertyValue>> tags;
  for (const JsonValue tag : unless_null(entry["enumTags"]).items()) {
    const std::string name = text_of(tag["enumValueId"]);
    for (const JsonValue tile : tag["tileIds"].items()) {
      if (const auto id = uid_of(tile)) tags[static_cast<std::uint32_t>(*id)].push_back({name});
    }
  }
  for (auto& [id, names] : tags) tileset.properties[id].add("tags", {std::move(names)});
  for (const JsonValue data : unless_null(entry["customData"]).items()) {
    if (const auto id = uid_of(data["tileId"]))
      tileset.properties[static_cast<std::uint32_t>(*id)].add("data", {text_of(data["data"])});
  }
}

Tileset read_tileset(JsonValue entry) {
  Tileset tileset{text_of(entry.require("identifier")), entry.place(),
                  unless_null(entry["embedAtlas"]) ? "" : text_of(entry["relPath"])};
  tileset.tile_px = entry.require("tileGridSize").integer(1, max_tile_px).value_or(1);
  tileset.spacing = entry["spacing"].integer(0, max_tile_px).value_or(0);
  tileset.padding = entry["padding"].integer(0, max_tile_px).value_or(0);
  // A last column or row counts even if it is cut off.
  const auto count = [&](JsonValue side) {
    const std::int32_t step = tileset.tile_px + tileset.spacing;
    return (std::max(0, pixels_of(side) - 2 * tileset.padding) + step - 1) / step;
  };
  tileset.cells = {count(entry["pxWid"]), count(entry["pxHei"])};
  read_tile_properties(entry, tileset);
  return tileset;
}

// Returns the id in the tileset, if the rectangle is exactly one of its cells.
std::optional<std::uint32_t> local_id_of(const TileRect& tile) {
  const Tileset& tileset = *tile.tileset;
  const std::int32_t step = tileset.tile_px + tileset.spacing;
  const Point from{tile.rect.x - tileset.padding, tile.rect.y - tileset.padding};
  const Point cell{from.x / step, from.y / step};
  const Rect all = rect_at({}, tileset.cells);
  if (tile.rect.size() != Size{tileset.tile_px, tileset.tile_px} || from.x % step != 0 ||
      from.y % step != 0 || !holds(all, cell))
    return std::nullopt;
  return static_cast<std::uint32_t>(index_in(all, cell));
}

}  // namespace

Tilesets::Tilesets(JsonValue definitions, std::filesystem::path folder, Job& job)
    : folder_(std::move(folder)), job_(job) {
  constexpr std::int64_t max_tiles = max_tile_id / 2;  // The other ids are for other rectangles.
  for (const JsonValue entry : definitions.items()) {
    if (!entry.expect_object()) continue;
    Tileset tileset = read_tileset(entry);
    if (end_id_ + tileset.cells.area() > max_tiles) {
      entry.report(codes::over_limit,
                   concat("the tilesets exceed the limit of ", max_tiles, " tiles"));
      return;
    }
    tileset.first_id = end_id_;
    end_id_ += static_cast<std::uint32_t>(tileset.cells.area());
    by_uid_.emplace(uid_of(entry.require("uid")).value_or(0), std::move(tileset));
  }
}

const Tileset* Tilesets::find(JsonValue uid) const {
  const auto number = uid_of(uid);
  const auto found = number ? by_uid_.find(*number) : by_uid_.end();
  return found != by_uid_.end() ? &found->second : nullptr;
}

std::optional<TileRect> Tilesets::rect_of(JsonValue value) const {
  const Tileset* tileset = find(value["tilesetUid"]);
  if (tileset == nullptr) return std::nullopt;
  Rect rect{pixels_of(value["x"]), pixels_of(value["y"]), pixels_of(value["w"]),
            pixels_of(value["h"])};
  // Before version 1.0.
  if (const auto old = unless_null(value["srcRect"]).tuple<std::int32_t, 4>(-max_px, max_px))
    rect = {(*old)[0], (*old)[1], (*old)[2], (*old)[3]};
  if (rect.empty()) return std::nullopt;
  return TileRect{tileset, rect};
}

SharedPicture Tilesets::image(const std::string& name, const Place& named_at, Severity severity) {
  auto entry = images_.find(name);
  if (entry == images_.end()) {
    const std::filesystem::path path = resolve_reference(folder_, name);
    entry = images_.emplace(name, LoadedImage{load_picture(path, named_at, job_)}).first;
  }
  LoadedImage& loaded = entry->second;
  if (loaded.picture) return *loaded.picture;
  if (loaded.reported >= severity) return nullptr;
  loaded.reported = severity;
  for (Diagnostic fault : loaded.picture.error().diagnostics()) {
    fault.severity = severity;
    job_.log.write(std::move(fault));
  }
  return nullptr;
}

SourceFrame Tilesets::frame(const TileRect& tile, std::string name, Severity severity) {
  const Tileset& tileset = *tile.tileset;
  const Rect& rect = tile.rect;
  const SharedPicture picture =
      tileset.image.empty() ? nullptr : image(tileset.image, tileset.place, severity);
  if (picture) {
    const Rect all = picture->pixels.bounds();
    // A canvas may reach past the image, but not so far that a damaged file exhausts the memory.
    if (holds(all, rect.origin()) && rect.width <= std::max(all.width, 1024) &&
        rect.height <= std::max(all.height, 1024))
      return {std::move(name), picture, rect};
    if (!std::exchange(images_.at(tileset.image).reported_outside, true)) {
      job_.log.warning(codes::tile_outside_image, tileset.place,
                       concat("the tile at ", rect, " lies outside the ", all.size(), " px of ",
                              picture->file, ", so it is blank"));
    }
  }
  return {std::move(name), blank_, blank_->pixels.bounds()};
}

std::uint32_t LevelTiles::use(const TileRect& tile, Severity severity) {
  const Tileset& tileset = *tile.tileset;
  const std::optional<std::uint32_t> local = local_id_of(tile);
  if (!local) {
    const std::uint32_t id = use_frame(
        tilesets_.frame(tile, frame_name(tileset.name, tile.rect), severity), tileset.name);
    at(id).size = to_vec2(tile.rect.size());
    return id;
  }
  const std::uint32_t id = tileset.first_id + *local;
  if (map_.tiles.contains(id)) {
    // It may have been only named until now, and not drawn.
    if (!tileset.image.empty()) (void)tilesets_.image(tileset.image, tileset.place, severity);
    return id;
  }
  SourceTile source =
      tile_of_frame(id, tilesets_.frame(tile, concat(tileset.name, '/', *local), severity));
  source.used = true;
  source.tile.tileset = tileset.name;
  source.tile.size = to_vec2(tile.rect.size());
  if (const auto found = tileset.properties.find(*local); found != tileset.properties.end())
    source.tile.properties = found->second;
  map_.tiles.emplace(id, std::move(source));
  return id;
}

void LevelTiles::use_all() {
  for (const auto& entry : tilesets_.by_uid()) {
    const Tileset& tileset = entry.second;
    if (tileset.image.empty()) continue;
    const SharedPicture picture = tilesets_.image(tileset.image, tileset.place, Severity::warning);
    if (!picture) continue;
    const std::int32_t step = tileset.tile_px + tileset.spacing;
    const auto on_image = [&](std::int32_t side) {
      return (side - tileset.padding + step - 1) / step;
    };
    const Rect cells{0, 0, on_image(picture->pixels.width()), on_image(picture->pixels.height())};
    for_each_cell(intersection(cells, rect_at({}, tileset.cells)), [&](Point cell) {
      use({&tileset,
           {tileset.padding + cell.x * step, tileset.padding + cell.y * step, tileset.tile_px,
            tileset.tile_px}});
    });
  }
}

std::uint32_t LevelTiles::use_frame(SourceFrame frame, const std::string& tileset) {
  const auto next = tilesets_.end_id() + static_cast<std::uint32_t>(ids_by_frame_.size());
  const auto [entry, is_new] = ids_by_frame_.try_emplace(frame.name, next);
  if (is_new) {
    SourceTile& source = map_.tiles[next] = tile_of_frame(next, std::move(frame));
    source.used = true;
    source.tile.tileset = tileset;
  }
  return entry->second;
}

std::string frame_name(std::string_view sheet, const Rect& rect) {
  return concat(sheet, '/', rect.x, ',', rect.y, ',', rect.width, 'x', rect.height);
}

}  // namespace asset::ldtk
