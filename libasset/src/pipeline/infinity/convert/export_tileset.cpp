#include "pipeline/infinity/convert/export_tileset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <asset/core/codes.hpp>
#include <atomic>
#include <cmath>

#include "core/file_log.hpp"
#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/convert/export_folder.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "pipeline/picture/pixels/alpha.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// Pieces overlap by this much, so that an upscaler leaves no seams.
constexpr std::int32_t overlap_px = 32;
constexpr std::int32_t loose_margin_px = 8;

/// A picture to draw: a part of a plane, or without one a sheet of loose tiles.
struct Drawing {
  ExportedPicture picture;
  std::optional<int> plane;
  Point corner{};  ///< On the plane, in pixels.
};

class ExportPlan {
 public:
  ExportPlan(const TileLayout& layout, std::int32_t tile_px, std::int32_t piece_px)
      : layout_(layout), tile_px_(tile_px), piece_px_(piece_px == 0 ? INT32_MAX : piece_px) {
    if (layout.size().area() > 0) add_plane(TileLayout::primary_plane, rect_at({}, layout.size()));
    for (const auto& [plane, tiles] : layout.tiles_by_home_plane()) {
      std::vector<Point> cells;
      for (const std::uint32_t tile : tiles) cells.push_back(layout.home_of(tile)->cell);
      if (plane > TileLayout::secondary_plane) add_plane(plane, bounds_of(cells));
    }
    add_loose(layout.loose_tiles());
  }

  std::vector<Drawing> drawings;

 private:
  // Uses the fewest pieces, of nearly equal size.
  [[nodiscard]] std::int32_t cells_per_piece(std::int32_t cells, std::int32_t on_plane) const {
    if (on_plane * tile_px_ <= piece_px_) return cells;
    const std::int32_t most = std::max(1, (piece_px_ - 2 * overlap_px) / tile_px_);
    const std::int32_t pieces = (cells + most - 1) / most;
    return (cells + pieces - 1) / pieces;
  }

  void add_plane(int plane, const Rect& cells) {
    const Size step{cells_per_piece(cells.width, layout_.size().width),
                    cells_per_piece(cells.height, layout_.size().height)};
    for (std::int32_t row = 0; row * step.height < cells.height; ++row) {
      for (std::int32_t column = 0; column * step.width < cells.width; ++column) {
        const Rect core = intersection(
            cells, rect_at({cells.x + column * step.width, cells.y + row * step.height}, step));
        const std::string place = fmt::format("-{:02}-{:02}.png", row, column);
        if (plane == TileLayout::primary_plane) {
          add_piece(plane, core, "area" + place);
          add_piece(TileLayout::secondary_plane, core, "secondary" + place);
        } else {
          add_piece(plane, core, fmt::format("frame{:02}{}", plane - 1, place));
        }
      }
    }
  }

  void add_piece(int plane, const Rect& core, std::string file) {
    TileSheet sheet = sheet_of_plane(layout_, plane, core, true);
    if (plane != TileLayout::primary_plane &&
        std::none_of(sheet.slots.begin(), sheet.slots.end(),
                     [](auto tile) { return tile.has_value(); }))
      return;
    const Rect shown = intersection(
        {core.x * tile_px_ - overlap_px, core.y * tile_px_ - overlap_px,
         core.width * tile_px_ + 2 * overlap_px, core.height * tile_px_ + 2 * overlap_px},
        {0, 0, layout_.size().width * tile_px_, layout_.size().height * tile_px_});
    sheet.origin = {core.x * tile_px_ - shown.x, core.y * tile_px_ - shown.y};
    drawings.push_back(
        {{std::move(file), shown.size(), std::move(sheet), plane == TileLayout::secondary_plane},
         plane,
         shown.origin()});
    if (plane == TileLayout::primary_plane)
      drawings.back().picture.repeats = repeats_in(layout_, core);
  }

  void add_loose(const std::vector<std::uint32_t>& tiles) {
    const std::int32_t step = tile_px_ + 2 * loose_margin_px;
    const auto square = static_cast<std::int32_t>(std::ceil(std::sqrt(tiles.size())));
    const std::int32_t columns = std::max(1, std::min(square, piece_px_ / step));
    const auto tiles_per_sheet = static_cast<std::size_t>(columns) * columns;
    for (std::size_t first = 0; first < tiles.size(); first += tiles_per_sheet) {
      const auto part =
          std::span(tiles).subspan(first, std::min(tiles_per_sheet, tiles.size() - first));
      const TileSheet sheet{{loose_margin_px, loose_margin_px},
                            2 * loose_margin_px,
                            columns,
                            {part.begin(), part.end()}};
      drawings.push_back(
          {{fmt::format("{}-{:02}.png", layout_.size().area() > 0 ? "unused" : "tiles",
                        first / tiles_per_sheet),
            {columns * step, sheet.rows() * step},
            sheet}});
    }
  }

  const TileLayout& layout_;
  std::int32_t tile_px_;
  std::int32_t piece_px_;
};

// An upscaler that drops alpha then finds colour under the holes, and draws no dark fringe.
Image bled(const Tiles& tiles, const TileLayout& layout, std::uint32_t tile, const Rect& part) {
  const bool inside = contains({0, 0, tiles.side_px, tiles.side_px}, part);
  if (inside) {
    Image pixels = tiles.read(tile, part);
    if (!has_holes(pixels)) return pixels;
  }
  Image surrounded = with_surround(tiles, layout, tile, loose_margin_px);
  if (has_holes(surrounded)) bleed_color(surrounded);
  return crop(surrounded,
              {part.x + loose_margin_px, part.y + loose_margin_px, part.width, part.height});
}

RowSource rows_of_drawing(const Drawing& drawing, const Tiles& tiles, const TileLayout& layout) {
  return {drawing.picture.size, [&](std::int32_t top, std::span<Rgba> rows) {
            const TileSheet& sheet = drawing.picture.sheet;
            const std::int32_t width = drawing.picture.size.width;
            const std::int32_t margin = sheet.spacing_px / 2;
            const std::int32_t step = tiles.side_px + sheet.spacing_px;
            const Rect band{drawing.corner.x, drawing.corner.y + top, width,
                            static_cast<std::int32_t>(rows.size() / width)};
            std::fill(rows.begin(), rows.end(), Rgba{});
            for (std::int32_t y = band.y / step; y * step < band.bottom(); ++y) {
              for (std::int32_t x = band.x / step; x * step < band.right(); ++x) {
                const auto slot = static_cast<std::size_t>(y) * sheet.columns + x;
                const auto tile = drawing.plane ? layout.tile_at(*drawing.plane, {x, y})
                                  : slot < sheet.slots.size() ? sheet.slots[slot]
                                                              : std::nullopt;
                if (!tile) continue;
                const Rect shown = intersection(band, {x * step, y * step, step, step});
                paste(bled(tiles, layout, *tile,
                           rect_at({shown.x - x * step - margin, shown.y - y * step - margin},
                                   shown.size())),
                      rows, width, {shown.x - band.x, shown.y - band.y});
              }
            }
          }};
}

std::optional<TileMask> mask_of(const Tiles& tiles, const TileLayout& layout, std::uint32_t tile) {
  const Image pixels = tiles.whole(tile);
  const auto& home = layout.home_of(tile);
  const auto primary_tile = home && home->plane == TileLayout::secondary_plane
                                ? layout.tile_at(TileLayout::primary_plane, home->cell)
                                : std::nullopt;
  if (!primary_tile && !has_holes(pixels)) return std::nullopt;
  const Image primary = primary_tile ? tiles.whole(*primary_tile) : Image(pixels.size());
  std::vector<std::uint8_t> flags(pixels.pixels().size());
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const Rgba pixel = pixels.pixels()[i];
    flags[i] = is_hole(pixel)                 ? TileMask::hole
               : pixel == primary.pixels()[i] ? TileMask::same_as_primary
                                              : 0;
  }
  TileMask mask{deflate_zlib(std::as_bytes(std::span(flags)), 6)};
  if (primary_tile) mask.primary_crc32 = visible_crc32(primary);
  return mask;
}

std::vector<ListedFile> files_of_previous_export(const fs::path& manifest) {
  Disk disk;
  const auto previous = parse_file(disk, manifest, parse_export_manifest);
  if (!previous) return {};
  std::vector<ListedFile> files;
  for (const ExportedPicture& picture : previous->pictures)
    files.push_back({manifest.parent_path() / path_from_utf8(picture.file), picture.crc32});
  if (!previous->wed.empty())
    files.push_back({manifest.parent_path() / path_from_utf8(previous->wed), previous->wed_crc32});
  return files;
}

}  // namespace

Result<Exported> export_tileset(const fs::path& tis, const fs::path& folder,
                                const SourceOptions& options, std::int32_t piece_px, Effort effort,
                                OutputSet& outputs, Job& job) {
  ASSET_TRY(const TilesetSource source, open_tileset(tis, options, job));
  const Tiles tiles = source.tiles();
  const Size cells = source.layout.size();
  if (std::int64_t{tiles.side_px} * std::max(cells.width, cells.height) > limits::image_side ||
      (piece_px == 0 &&
       cells.area() * tiles.side_px * tiles.side_px > limits::streamed_image_pixels)) {
    return Error(codes::over_limit, {to_utf8(tis)},
                 concat(cells, " tiles of ", tiles.side_px, " px exceed the limits of a picture"));
  }
  const ExportPlan plan(source.layout, tiles.side_px, piece_px);
  ExportManifest manifest{
      .tile_px = tiles.side_px, .tile_count = tiles.count, .columns = options.columns};
  Exported exported{folder / export_manifest_name, tiles.count, tiles.side_px,
                    plan.drawings.size()};
  outputs.set_owner(exported.manifest, files_of_previous_export(exported.manifest));
  ASSET_TRY(const Bytes original, job.inputs.read(tis));
  manifest.source_crc32 = crc32_of(original);

  std::vector<std::optional<TileMask>> masks(tiles.count);
  job.run_stage("reading masks", masks.size(), [&](std::size_t tile) {
    masks[tile] = mask_of(tiles, source.layout, static_cast<std::uint32_t>(tile));
  });
  for (std::uint32_t tile = 0; tile < tiles.count; ++tile) {
    if (masks[tile]) manifest.masks[tile] = *std::move(masks[tile]);
  }
  for (const Drawing& drawing : plan.drawings) manifest.pictures.push_back(drawing.picture);
  std::vector<std::uint8_t> is_changed(plan.drawings.size());
  const auto add_picture = [&](std::size_t i) -> Result<std::size_t> {
    const EncodedPng png = encode_png_and_checksum(
        rows_of_drawing(plan.drawings[i], tiles, source.layout), effort, job.workers);
    ExportedPicture& picture = manifest.pictures[i];
    picture.crc32 = crc32_of(png.bytes);
    is_changed[i] =
        is_there(folder / picture.file) && !holds_already(folder / picture.file, png.bytes);
    ASSET_CHECK(outputs.add(folder / picture.file, png.bytes, {.pixel_crc32 = png.pixel_crc32}));
    return png.bytes.size();
  };
  std::vector<Result<std::size_t>> sizes(plan.drawings.size(), std::size_t{0});
  std::atomic<std::size_t> failed_at = sizes.size();
  job.run_stage("writing pictures", sizes.size(), [&](std::size_t i) {
    if (i < failed_at) sizes[i] = add_picture(i);
    if (!sizes[i]) failed_at = i;
  });
  for (const Result<std::size_t>& size : sizes) {
    if (!size) return size.error();
    exported.bytes += *size;
  }
  Disk disk;
  for (const fs::path& file : list_with_results(folder, disk)) {
    const std::string name = to_utf8(file.filename());
    if (!has_art_extension(name)) continue;
    for (std::size_t i = 0; i < is_changed.size(); ++i) {
      const std::string& picture = manifest.pictures[i].file;
      if (is_changed[i] == 0 || file == folder / picture || !is_version_of(picture, name)) continue;
      job.log.warning(
          codes::piece_ambiguous, {to_utf8(file)},
          concat("this was made from an earlier ", picture, ", but `import` may take it"),
          "make it again, or remove it");
    }
  }
  if (source.wed) {
    manifest.wed = "layout.wed";
    manifest.wed_crc32 = crc32_of(source.wed->bytes);
    ASSET_CHECK(outputs.add(folder / manifest.wed, source.wed->bytes));
  }
  ASSET_CHECK(outputs.add(exported.manifest, bytes_of(format_export_manifest(manifest)),
                          {.is_index = true}));
  return exported;
}

}  // namespace asset
