#include "pipeline/infinity/area/area_draft.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/area_survey.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/infinity/convert/liquids.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {
namespace {

using infinity::LiquidStyle;
using infinity::WedCell;

Image backdrop_of(const WedCell& cell, std::int32_t tile_px) {
  return {{tile_px, tile_px}, cell.has_liquid() ? plain_water : Rgba{0, 0, 0, 255}};
}

// Beyond the painting, even a cell with water is black.
Image painted_cell(const Painting& painting, const WedCell& cell, std::size_t index) {
  const Image under = backdrop_of(cell, painting.tile_px);
  Image tile = backdrop_of({}, painting.tile_px);
  copy_pixels(under, rect_at({}, painting.cell_rect(index).size()), tile, {});
  return painting.drawn_over(std::move(tile), index);
}

void warn_of_transparency(const Painting& painting, std::span<const WedCell> cells, LogSink& log) {
  std::vector<Rect> holed;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!cells[i].has_liquid() && has_holes(crop(painting.pixels, painting.cell_rect(i))))
      holed.push_back(painting.cell_rect(i));
  }
  if (holed.empty()) return;
  log.warning(codes::painting_transparent, {to_utf8(painting.path)},
              concat("transparent pixels become black in ", count_of(std::ssize(holed), "cell"),
                     ", the first at ", holed[0].x, ", ", holed[0].y));
}

Image with_holes_of(Image tile, const Image& mask) {
  for (std::size_t i = 0; i < tile.pixels().size(); ++i) {
    if (is_hole(mask.pixels()[i])) tile.pixels()[i] = {};
  }
  return tile;
}

/// Returns the new pictures of a cell's frames, and then of its secondary tile.
std::vector<Image> repaint_cell(const AreaDraft& area, std::size_t index, bool is_door,
                                const Painting& open, const std::optional<Painting>& closed) {
  const WedCell& cell = area.cells()[index];
  const Image before = area.whole_cell(index);
  const Image after = painted_cell(open, cell, index);
  std::vector<Image> tiles;
  for (const std::uint16_t number : cell.frames) {
    const Image tile = area.tile(number);
    tiles.push_back(tiles.empty() ? with_holes_of(after, tile) : relit(tile, before, after));
  }
  if (!cell.secondary) return tiles;
  const Image tile = area.tile(*cell.secondary);
  Image second = cell.has_liquid() && !is_door ? after : relit(tile, before, after);
  if (is_door && closed) second = closed->drawn_over(std::move(second), index);
  tiles.push_back(with_holes_of(std::move(second), tile));
  return tiles;
}

}  // namespace

Tiles AreaDraft::tiles() const {
  return {tile_px, static_cast<std::uint32_t>(painted.size()),
          [this](std::uint32_t number, const Rect& part) {
            return painted[number].width() == 0 && stored ? stored->tile(number, part)
                                                          : crop(painted[number], part);
          }};
}

std::uint16_t AreaDraft::append_tile(Image pixels) {
  painted.push_back(std::move(pixels));
  return static_cast<std::uint16_t>(painted.size() - 1);
}

Image AreaDraft::whole_cell(std::size_t cell) const {
  const WedCell& entry = cells()[cell];
  Image whole = backdrop_of(entry, tile_px);
  const auto draw = [&](std::uint16_t number) {
    whole = Painting{{}, tile(number), tile_px}.drawn_over(std::move(whole), 0);
  };
  if (entry.has_liquid() && entry.secondary) draw(*entry.secondary);
  if (!entry.frames.empty()) draw(entry.frames[0]);
  return whole;
}

Image AreaDraft::land_of_cell(std::size_t cell) const {
  const WedCell& entry = cells()[cell];
  if (!entry.has_liquid() || entry.frames.empty()) return whole_cell(cell);
  if (style != LiquidStyle::bg2) return tile(entry.frames[0]);
  const Image mask = entry.secondary ? tile(*entry.secondary) : Image({tile_px, tile_px});
  return with_holes_of(whole_cell(cell), mask);
}

Result<AreaDraft> draft_from_painting(const Painting& day, std::string_view name,
                                      const std::optional<Water>& water, Job& job) {
  ASSET_TRY(Bytes bytes, format_plain_wed(name, day.cells(),
                                          water ? std::optional(water->liquid) : std::nullopt));
  ASSET_TRY(infinity::Wed wed, infinity::parse_wed(bytes));
  AreaDraft draft{{day.path, std::move(wed), std::move(bytes)},
                  day.tile_px,
                  water ? LiquidStyle::bg2 : LiquidStyle::none};
  std::vector<WedCell>& cells = draft.cells();
  draft.painted.resize(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Image wet =
        water ? water->mask.drawn_over(Image({day.tile_px, day.tile_px}), i) : Image();
    const auto wet_pixels = wet.pixels();
    if (!std::all_of(wet_pixels.begin(), wet_pixels.end(), is_hole))
      cells[i].overlay_mask = 1U << 1;
    draft.painted[i] = painted_cell(day, cells[i], i);
    if (!cells[i].has_liquid()) continue;
    Image land = draft.painted[i];
    for (std::size_t k = 0; k < wet_pixels.size(); ++k) {
      if (!is_hole(wet_pixels[k])) land.pixels()[k] = {};
    }
    cells[i].secondary = draft.append_tile(std::move(land));
  }
  warn_of_transparency(day, cells, job.log);
  return draft;
}

Result<AreaDraft> draft_from_files(const std::filesystem::path& tis, const SourceOptions& options,
                                   Job& job) {
  ASSET_TRY(TilesetSource source, open_tileset(tis, options, job));
  if (!source.wed)
    return Error(codes::wed_needed, {to_utf8(tis)}, "only a WED says how the area's tiles lie");
  const LiquidStyle style = infinity::liquid_style_of(source.wed->wed, source.tileset);
  const std::size_t doors = source.wed->wed.doors.size();
  return AreaDraft{*std::move(source.wed),
                   source.tileset.tile_px(),
                   style,
                   std::vector<Image>(source.tileset.tile_count()),
                   source.tileset,
                   tis,
                   doors};
}

Image relit(Image tile, const Image& before, const Image& after) {
  // Two tiles that were encoded from the same pixels differ by about this much.
  constexpr int encoding_noise = 12;
  constexpr std::array channels{&Rgba::r, &Rgba::g, &Rgba::b};
  // The sums start above 0, so that a black cell keeps its light.
  std::array<std::int64_t, 3> old_sum{}, new_sum{};
  old_sum.fill(tile.size().area());
  new_sum = old_sum;
  for (std::size_t i = 0; i < tile.pixels().size(); ++i) {
    for (std::size_t c = 0; c < channels.size(); ++c) {
      old_sum[c] += before.pixels()[i].*channels[c];
      new_sum[c] += after.pixels()[i].*channels[c];
    }
  }
  for (std::size_t i = 0; i < tile.pixels().size(); ++i) {
    Rgba& pixel = tile.pixels()[i];
    const bool is_same = std::all_of(channels.begin(), channels.end(), [&](auto channel) {
      return std::abs(pixel.*channel - before.pixels()[i].*channel) <= encoding_noise;
    });
    for (std::size_t c = 0; c < channels.size() && pixel.a > 0; ++c) {
      const std::int64_t scaled = (pixel.*channels[c] * new_sum[c] + old_sum[c] / 2) / old_sum[c];
      pixel.*channels[c] = is_same ? after.pixels()[i].*channels[c]
                                   : static_cast<std::uint8_t>(std::min<std::int64_t>(scaled, 255));
    }
  }
  return tile;
}

AreaDraft repainted(const AreaDraft& area, const Painting& open,
                    const std::optional<Painting>& closed, Job& job) {
  warn_of_transparency(open, area.cells(), job.log);
  const auto door_of = area.wed.wed.door_of_cells();
  std::vector<std::vector<Image>> tiles_of_cell(area.cells().size());
  job.run_stage("painting the night", tiles_of_cell.size(), [&](std::size_t i) {
    tiles_of_cell[i] = repaint_cell(area, i, door_of[i].has_value(), open, closed);
  });
  AreaDraft result{
      area.wed,    area.tile_px,     area.style,       std::vector<Image>(area.painted.size()),
      area.stored, area.stored_path, area.stored_doors};
  const auto place = [&](std::uint16_t& number, Image& pixels) {
    if (result.painted[number].width() == 0) {
      result.painted[number] = std::move(pixels);
    } else if (result.painted[number] != pixels) {
      number = result.append_tile(std::move(pixels));
    }
  };
  for (std::size_t i = 0; i < tiles_of_cell.size(); ++i) {
    WedCell& cell = result.cells()[i];
    for (std::size_t k = 0; k < cell.frames.size(); ++k) place(cell.frames[k], tiles_of_cell[i][k]);
    if (cell.secondary) place(*cell.secondary, tiles_of_cell[i].back());
  }
  // Tiles that no cell shows stay as they are.
  for (std::size_t i = 0; i < area.painted.size(); ++i) {
    if (result.painted[i].width() == 0) result.painted[i] = area.painted[i];
  }
  return result;
}

}  // namespace asset
