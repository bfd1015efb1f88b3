#include "pipeline/infinity/convert/area_picture.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>

#include "core/file_log.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/convert/shared_tiles.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/plain_wed.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/tileset/tile_sheet.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// A sheet with this many columns ends in transparent padding. A narrower one has none.
constexpr std::int32_t padded_columns = 16;

bool is_all_holes(const Image& tile) {
  return std::all_of(tile.pixels().begin(), tile.pixels().end(), is_hole);
}

// A transparent last tile would be taken for padding.
std::int32_t columns_for(const TileSheet& extras, const Tiles& tiles) {
  if (extras.slots.empty() || !is_all_holes(tiles.whole(*extras.slots.back())))
    return padded_columns;
  std::int32_t columns = padded_columns - 1;
  while (extras.slots.size() % columns != 0) --columns;
  return columns;
}

std::string extra_name(const fs::path& picture) { return to_utf8(picture.stem()) + "-extra.png"; }

bool is_in_picture(const TileLayout& layout, std::uint32_t tile) {
  return layout.home_of(tile) && layout.home_of(tile)->plane == TileLayout::primary_plane;
}

Result<std::int32_t> tile_px_of(Size picture, const std::optional<WedFile>& wed,
                                const Conversion& conversion) {
  if (wed) {
    const Size cells = wed->wed.base().size;
    const std::int32_t side = picture.width / cells.width;
    if (infinity::is_tile_size(side) && picture == Size{cells.width * side, cells.height * side})
      return side;
    return Error(codes::picture_not_tiles, {},
                 concat("the picture is ", picture, " px, but the ", cells, " cells of ",
                        to_utf8(wed->path.filename()), " need ",
                        Size{cells.width * 64, cells.height * 64}, " px, or 2, 4 or 8 times that"),
                 "resize the picture, or pass --no-wed");
  }
  const std::int32_t side = conversion.tile_px.value_or(infinity::cell_px);
  if (picture.width % side == 0 && picture.height % side == 0) return side;
  const auto next = [&](std::int32_t length) { return (length + side - 1) / side * side; };
  return Error(
      codes::picture_not_tiles, {},
      concat("the picture is ", picture, " px, which is no multiple of tiles of ", side, " px"),
      concat("crop it, or extend it to ", Size{next(picture.width), next(picture.height)}));
}

/// A picture and the tiles that it gives.
struct Sheet {
  PictureWindow window;
  TileSheet slots;
  std::map<std::size_t, std::uint32_t> repeats{};
};

Result<std::optional<Sheet>> read_extras(const fs::path& input, std::int32_t side, Job& job) {
  const auto path = FileFinder(&job.inputs).find(input.parent_path(), extra_name(input));
  if (!path) return std::optional<Sheet>();
  ASSET_TRY(Image image, parse_file(job.inputs, *path, decode_image));
  if (image.width() % side != 0 || image.height() % side != 0) {
    return Error(codes::picture_not_tiles, {to_utf8(*path)},
                 concat("the picture is ", image.size(), " px, but should hold whole tiles of ",
                        side, " px"));
  }
  const std::int32_t columns = image.width() / side;
  Sheet extras{PictureWindow(std::move(image)), {.columns = columns}};
  extras.slots.slots.resize(extras.window.size().area() / side / side);
  return std::optional(std::move(extras));
}

// Assigns the extra picture's slots to the tiles that the area's picture does not show, and returns
// the number of tiles.
Result<std::uint32_t> number_extras(std::optional<Sheet>& extras, const WedFile& wed,
                                    const fs::path& input, std::int32_t side) {
  const TileLayout named(wed.wed.base(), UINT16_MAX);
  std::uint32_t count = 0;
  for (const auto& [plane, tiles] : named.tiles_by_home_plane())
    count = std::max(count, tiles.back() + 1);
  std::uint32_t tile = 0;
  for (std::size_t slot = 0; extras && slot < extras->slots.slots.size(); ++slot, ++tile) {
    while (tile < UINT16_MAX && is_in_picture(named, tile)) ++tile;
    extras->slots.slots[slot] = tile;
    if (extras->slots.columns != padded_columns ||
        !is_all_holes(extras->window.cut(extras->slots.slot_rect(slot, side))))
      count = std::max(count, tile + 1);
  }
  if (extras) std::erase_if(extras->slots.slots, [&](const auto& each) { return *each >= count; });
  std::vector<std::uint32_t> lacking;
  for (; tile < count; ++tile) {
    if (named.home_of(tile) && !is_in_picture(named, tile)) lacking.push_back(tile);
  }
  if (lacking.empty()) return count;
  return Error(codes::picture_lacks_tiles, {},
               concat(to_utf8(wed.path.filename()), " names the secondary or animated ",
                      list_of("tile", lacking), ", which neither the picture nor ",
                      extra_name(input), " holds"));
}

TileFeed feed_of_sheets(std::vector<Sheet>& sheets, SharedTiles& shared, std::uint32_t count,
                        std::int32_t from_px, std::int32_t to_px) {
  return {to_px, count,
          [&sheets, &shared, count, from_px, to_px](const TileSink& sink,
                                                    const Workers& workers) -> Result<void> {
            std::vector<bool> given(count);
            for (Sheet& sheet : sheets) {
              const auto& slots = sheet.slots.slots;
              for (const auto& tile : slots) {
                if (tile) given[*tile] = true;
              }
              ASSET_CHECK(for_each_slot(
                  sheet.slots, {&sheet.window, 1}, from_px, resize_margin(from_px, to_px), workers,
                  [&](std::size_t slot, const Rect& area) {
                    const auto repeat = sheet.repeats.find(slot);
                    if (repeat != sheet.repeats.end())
                      shared.note(repeat->second, sheet.window.cut(area));
                    if (!slots[slot]) return;
                    Image pixels = sheet.window.cut(area);
                    shared.note(*slots[slot], pixels);
                    sink(*slots[slot], resize_tile(std::move(pixels), from_px, to_px));
                  }));
            }
            // Tile numbers that the WED skips become black tiles.
            for (std::uint32_t tile = 0; tile < count; ++tile) {
              if (!given[tile]) sink(tile, Image({to_px, to_px}, {0, 0, 0, 255}));
            }
            return {};
          }};
}

}  // namespace

Result<Converted> add_area_picture(const Tiles& tiles, const TileLayout& given, Effort effort,
                                   const fs::path& path, OutputSet& outputs, Job& job) {
  const TileLayout layout =
      given.size().area() > 0
          ? given
          : TileLayout(static_cast<std::int32_t>(std::ceil(std::sqrt(tiles.count))), tiles.count);
  const std::int64_t side = tiles.side_px;
  if (layout.size().area() * side * side > limits::streamed_image_pixels ||
      std::max(layout.size().width, layout.size().height) * side > limits::image_side) {
    return Error(codes::over_limit, {to_utf8(path)},
                 concat(layout.size(), " tiles of ", side, " px exceed the limits of a picture"),
                 "use `tisconv export`, which writes pieces");
  }
  const TileSheet area =
      sheet_of_plane(layout, TileLayout::primary_plane, rect_at({}, layout.size()), false);
  TileSheet extras;
  for (std::uint32_t tile = 0; tile < tiles.count; ++tile) {
    if (!is_in_picture(layout, tile)) extras.slots.emplace_back(tile);
  }
  extras.columns = columns_for(extras, tiles);
  std::vector pictures{rows_of(area, tiles)};
  if (!extras.slots.empty()) pictures.push_back(rows_of(extras, tiles));
  const std::vector<EncodedPng> files = encode_pngs(pictures, effort, job);
  Converted made{path, "png", tiles.count, tiles.side_px};
  made.picture = pictures.front().size;
  const fs::path extra_path = path.parent_path() / path_from_utf8(extra_name(path));
  outputs.remove_if_stale(extra_path);
  if (extras.slots.empty() && is_there(extra_path) &&
      outputs.provenance_of(extra_path) == Provenance::foreign) {
    job.log.warning(codes::name_taken, {to_utf8(extra_path)},
                    concat("this tileset has no extra tiles, but converting ",
                           to_utf8(path.filename()), " back would take them from this file"),
                    "remove it");
  }
  for (std::size_t i = files.size(); i-- > 0;) {
    ASSET_CHECK(outputs.add(i == 0 ? path : extra_path, files[i].bytes,
                            {.pixel_crc32 = files[i].pixel_crc32}));
    made.bytes += files[i].bytes.size();
  }
  made.extra_tiles = extras.slots.size();
  return made;
}

Result<Converted> add_tileset_from_picture(PictureWindow picture, const fs::path& input,
                                           const fs::path& path, const Conversion& conversion,
                                           OutputSet& outputs, Job& job) {
  SourceOptions source = conversion.source;
  source.find_wed = source.find_wed && !conversion.write_wed;
  ASSET_TRY(const std::optional<WedFile> wed, read_wed_for(input, source, job));
  ASSET_TRY(const std::int32_t from_px, tile_px_of(picture.size(), wed, conversion));
  ASSET_TRY(const std::int32_t to_px, conversion.result_px(from_px));
  const Size cells{picture.size().width / from_px, picture.size().height / from_px};
  if (cells.area() > limits::frames) {
    return Error(codes::over_limit, {},
                 concat(cells.area(), " tiles exceed the limit of ", limits::frames));
  }
  auto count = static_cast<std::uint32_t>(cells.area());
  std::optional<Sheet> extras;
  if (wed) {
    ASSET_TRY(extras, read_extras(input, from_px, job));
    ASSET_TRY(count, number_extras(extras, *wed, input, from_px));
  }
  const TileLayout layout =
      wed ? TileLayout(wed->wed.base(), count) : TileLayout(cells.width, count);
  std::vector<Sheet> sheets;
  sheets.push_back({std::move(picture),
                    sheet_of_plane(layout, TileLayout::primary_plane, rect_at({}, cells), true),
                    repeats_in(layout, rect_at({}, cells))});
  // The cells of an enlarged picture differ anyway, by their surroundings.
  SharedTiles shared;
  for (const auto& [slot, tile] : sheets.front().repeats) {
    if (from_px == infinity::cell_px && to_px == from_px) shared.watch(tile);
  }
  if (extras) sheets.push_back(*std::move(extras));
  if (conversion.write_wed) ASSET_CHECK(add_plain_wed(path, cells, outputs));
  TileFeed feed = feed_of_sheets(sheets, shared, count, from_px, to_px);
  bool was_delivered = false;
  feed.deliver = [&, deliver = feed.deliver](const TileSink& sink,
                                             const Workers& workers) -> Result<void> {
    // A streamed picture must be opened again for a second pass.
    if (std::exchange(was_delivered, true) && sheets.front().window.is_streamed()) {
      ASSET_TRY(sheets.front().window, PictureWindow::open(input, job.inputs));
    }
    return deliver(sink, workers);
  };
  ASSET_TRY(Converted made, add_area(feed, layout, wed, conversion.result_kind(nullptr, to_px),
                                     conversion, path, outputs, job));
  made.loss.resized = from_px != to_px;
  shared.report(to_utf8(input), job.log);
  return made;
}

}  // namespace asset
