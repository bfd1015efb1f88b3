#include "pipeline/maps/import/flare_tileset.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"

namespace asset {
namespace {

// The engine draws the part of a rectangle that lies on the sheet.
Result<void> check_on_sheet(const SourceFrame& frame, const FlareEntry& entry) {
  const Rect& rect = frame.rect;
  if (rect.x >= 0 && rect.y >= 0 && !rect.empty() &&
      std::max({rect.x, rect.y}) <= limits::image_side &&
      std::max(rect.width, rect.height) <= max_tile_px &&
      !intersection(rect, frame.picture->pixels.bounds()).empty())
    return {};
  return Error(codes::tile_outside_image, entry.place,
               concat("the tile has the pixels ", rect, ", but ", frame.picture->file, " is ",
                      frame.picture->pixels.size()));
}

Result<void> add_flare_tile(const FlareEntry& entry, const std::string& tileset,
                            const std::shared_ptr<const SourcePicture>& sheet, SourceMap& map) {
  ASSET_TRY(const auto values, flare_integers(entry, 7, "id,x,y,w,h,ax,ay"));
  const auto id = static_cast<std::uint32_t>(values[0]);
  if (id > max_tile_id) return flare_value_error(entry, "a line with an id from 1");
  if (!sheet) return flare_value_error(entry, "preceded by img=");
  if (id == 0 || values[3] == 0 || values[4] == 0) return {};
  SourceFrame frame{concat(tileset, '/', id), sheet, {values[1], values[2], values[3], values[4]}};
  ASSET_CHECK(check_on_sheet(frame, entry));
  SourceTile source = tile_of_frame(id, std::move(frame));
  source.tile.tileset = tileset;
  // The anchor lies on the centre of the cell.
  const Vec2 half = to_vec2(map.info.projection.tile) * 0.5F;
  const Vec2 anchor = to_vec2({values[5], values[6]});
  source.tile.offset = {half.x - anchor.x, source.tile.size.y - anchor.y - half.y};
  map.tiles.insert_or_assign(id, std::move(source));
  return {};
}

Result<void> animate_flare_tile(const FlareEntry& entry, SourceMap& map) {
  const Error malformed = flare_value_error(entry, "id;x,y,duration;...");
  const auto values = flare_values(entry.value);
  const auto id = values.size() % 3 == 1 ? parse_number<std::uint32_t>(values[0]) : std::nullopt;
  if (!id) return malformed;
  const auto found = map.tiles.find(*id);
  if (found == map.tiles.end() || values.size() == 1) return {};
  SourceTile& source = found->second;
  std::vector<SourceFrame> frames;
  for (std::size_t i = 1; i < values.size(); i += 3) {
    const auto x = parse_number<std::int32_t>(values[i]);
    const auto y = parse_number<std::int32_t>(values[i + 1]);
    const auto duration_us = flare_duration_us(values[i + 2]);
    if (!x || !y || !duration_us) return malformed;
    const SourceFrame& still = source.frames.front();
    frames.push_back({concat(source.tile.art, '/', frames.size()), still.picture,
                      rect_at({*x, *y}, still.rect.size()),
                      std::clamp<std::int64_t>(*duration_us, 1000, limits::frame_duration_us)});
    ASSET_CHECK(check_on_sheet(frames.back(), entry));
  }
  source.frames = std::move(frames);
  source.tile.animated = true;
  return {};
}

}  // namespace

Result<void> add_flare_tileset(const FlareEntry& named, const FlareMods& mods, SourceMap& map,
                               Job& job) {
  ASSET_TRY(const std::filesystem::path path, mods.require(named.value, named.place));
  ASSET_TRY(const std::vector<FlareSection> sections, mods.read(path));
  const std::string name = to_utf8(path.stem());
  const auto for_each_entry = [&](const FlareSection& section, std::string_view key, auto read) {
    for (const FlareEntry& entry : section.entries) {
      if (entry.key != key) continue;
      if (const Result<void> done = read(entry); !done) done.error().write_to(job.log);
    }
  };
  std::shared_ptr<const SourcePicture> sheet;
  for (const FlareSection& section : sections) {
    if (const FlareEntry* image = section.find("img")) {
      ASSET_TRY(const std::filesystem::path file, mods.require(image->value, image->place));
      ASSET_TRY(sheet, load_picture(file, image->place, job));
    }
    for_each_entry(section, "tile", [&](const FlareEntry& entry) {
      return add_flare_tile(entry, name, sheet, map);
    });
  }
  for (const FlareSection& section : sections) {
    for_each_entry(section, "animation",
                   [&](const FlareEntry& entry) { return animate_flare_tile(entry, map); });
  }
  return {};
}

}  // namespace asset
