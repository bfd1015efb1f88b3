#include "pipeline/infinity/convert/liquids.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <memory>

#include "core/try.hpp"
#include "infinity/area_survey.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/wed_fit.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/tileset/wed_edit.hpp"
#include "pipeline/picture/pixels/resample.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using infinity::LiquidStyle;
using TileReader = std::function<Image(std::uint32_t)>;

LiquidStyle style_for(LiquidChoice choice, LiquidStyle from) {
  if (choice == LiquidChoice::swap)
    return from == LiquidStyle::ee ? LiquidStyle::bg2 : LiquidStyle::ee;
  if (choice == LiquidChoice::keep) return from;
  return std::array{LiquidStyle::bg1, LiquidStyle::bg2,
                    LiquidStyle::ee}[static_cast<std::size_t>(choice)];
}

Result<TileReader> reader_of_liquid_tiles(const TileFeed& feed, const infinity::Wed& wed,
                                          Job& job) {
  if (feed.read) return feed.read;
  const auto held = std::make_shared<std::map<std::uint32_t, Image>>();
  for (const infinity::WedCell& cell : wed.base().cells) {
    if (!cell.has_liquid()) continue;
    for (const std::uint16_t tile : cell.frames) held->try_emplace(tile);
    if (cell.secondary) held->try_emplace(*cell.secondary);
  }
  const auto hold = [&](std::uint32_t tile, const Image& pixels) {
    if (const auto slot = held->find(tile); slot != held->end()) slot->second = pixels;
  };
  ASSET_CHECK(feed.deliver(hold, job.workers));
  return TileReader([held](std::uint32_t tile) { return held->at(tile); });
}

// The BG1 style has no painted liquid, so the liquid's first frame is used.
Image paint_of_liquid(const WedFile& file, std::size_t overlay, std::int32_t side,
                      const SourceOptions& options, Job& job) {
  const auto& overlays = file.wed.overlays;
  if (overlay >= overlays.size() || overlays[overlay].cells.empty())
    return {{side, side}, plain_water};
  const infinity::WedOverlay& liquid = overlays[overlay];
  infinity::TilesetOptions quietly =
      SourceOptions{.page_folders = options.page_folders}.for_loader(job);
  quietly.log = nullptr;
  FileFinder finder(&job.inputs);
  if (const auto path = find_tileset(finder, file.path.parent_path(), liquid.tileset, quietly)) {
    const auto tileset = infinity::load_tileset(*path, quietly);
    const auto& frames = liquid.cells[0].frames;
    if (tileset && !frames.empty() && frames[0] < tileset->tile_count())
      return resample(tileset->tile(frames[0]), {side, side}, ResampleFilter::smooth);
  }
  job.log.warning(codes::liquid_missing, {to_utf8(file.path)},
                  concat("the liquid ", liquid.tileset,
                         ".TIS cannot be read, so plain dark blue is painted under it"));
  return {{side, side}, plain_water};
}

/// Makes the tiles of a plan.
struct MaskPainter {
  TileReader read;
  LiquidStyle from;
  std::map<std::uint8_t, Image> paint_by_overlay{};

  [[nodiscard]] Image paint(const MaskRecipe& recipe) const {
    Image tile = read(recipe.primary);
    // In the BG2 style, a cell with no secondary is open water.
    const Image second =
        recipe.secondary && from != LiquidStyle::bg1 ? read(*recipe.secondary) : Image(tile.size());
    const auto stand_in = paint_by_overlay.find(recipe.overlay);
    for (std::size_t i = 0; i < tile.pixels().size(); ++i) {
      Rgba& pixel = tile.pixels()[i];
      const bool is_liquid = is_hole(from == LiquidStyle::bg2 ? second.pixels()[i] : pixel);
      if (is_hole(pixel)) pixel = second.pixels()[i];
      if (is_hole(pixel) && stand_in != paint_by_overlay.end())
        pixel = stand_in->second.pixels()[i];
      if (is_hole(pixel)) pixel = plain_water;
      if (recipe.part == (is_liquid ? MaskRecipe::Part::land : MaskRecipe::Part::liquid))
        pixel = {};
    }
    return tile;
  }
};

TileFeed repainted_feed(const TileFeed& source, const LiquidPlan& plan, MaskPainter painter) {
  TileFeed feed{source.side_px, plan.tile_count, {}, source.stored};
  for (const auto& [tile, recipe] : plan.recipes) feed.repainted.insert(tile);
  feed.deliver = [&source, repainted = feed.repainted, painter = std::move(painter),
                  recipes = std::vector(plan.recipes.begin(), plan.recipes.end())](
                     const TileSink& sink, const Workers& workers) {
    workers.for_each(recipes.size(), [&](std::size_t i) {
      sink(recipes[i].first, painter.paint(recipes[i].second));
    });
    const auto pass_on = [&](std::uint32_t tile, const Image& pixels) {
      if (!repainted.contains(tile)) sink(tile, pixels);
    };
    return source.deliver(pass_on, workers);
  };
  return feed;
}

void warn_of_doors_in_liquid(const WedFile& file, LogSink& log) {
  const auto door_of = file.wed.door_of_cells();
  std::map<std::uint32_t, std::vector<std::uint32_t>> cells_of_door;
  for (std::uint32_t i = 0; i < door_of.size(); ++i) {
    if (door_of[i] && file.wed.base().cells[i].has_liquid())
      cells_of_door[*door_of[i]].push_back(i);
  }
  for (const auto& [door, cells] : cells_of_door) {
    log.warning(codes::door_in_liquid, {to_utf8(file.path)},
                concat("the door ", in_quotes(file.wed.doors[door].name), " shows a liquid in ",
                       list_of("cell", cells), ", whose tiles stay as they are"));
  }
}

// The masks are planned for the cells of all these WEDs at once, as if they were one area.
Result<WedFile> join_weds(std::span<const WedFile> files) {
  WedFile joined = files.front();
  std::vector<infinity::WedCell>& cells = joined.wed.overlays.front().cells;
  joined.wed.doors.clear();
  cells.clear();
  for (const WedFile& file : files) {
    const std::vector<infinity::WedCell>& own = file.wed.base().cells;
    if (!cells.empty() && cells.size() + own.size() > UINT16_MAX) {
      return Error(codes::over_limit, {},
                   concat("the WEDs that use it have over ", UINT16_MAX, " cells together"));
    }
    for (infinity::WedDoor door : file.wed.doors) {
      std::erase_if(door.cells, [&](std::uint16_t cell) { return cell >= own.size(); });
      for (std::uint16_t& cell : door.cells) cell = static_cast<std::uint16_t>(cell + cells.size());
      joined.wed.doors.push_back(std::move(door));
    }
    cells.insert(cells.end(), own.begin(), own.end());
  }
  return joined;
}

// The reverse of `join_weds`, for the planned cells.
std::vector<infinity::WedOverlay> split_cells(std::span<const WedFile> files,
                                              const infinity::WedOverlay& planned) {
  const int new_flags = planned.flags & ~files.front().wed.base().flags;
  std::vector<infinity::WedOverlay> bases;
  auto next = planned.cells.begin();
  for (const WedFile& file : files) {
    infinity::WedOverlay& base = bases.emplace_back(file.wed.base());
    base.flags = static_cast<std::uint16_t>(base.flags | new_flags);
    for (infinity::WedCell& cell : base.cells) cell = *next++;
  }
  return bases;
}

bool has_same_tiles(const infinity::WedOverlay& a, const infinity::WedOverlay& b) {
  return std::ranges::equal(a.cells, b.cells, [](const auto& one, const auto& other) {
    return one.frames == other.frames && one.secondary == other.secondary;
  });
}

Result<std::vector<WedFile>> with_other_weds(const WedFile& wed, const SourceOptions& options,
                                             Job& job) {
  std::vector<WedFile> files{wed};
  for (const fs::path& path : options.other_weds) {
    ASSET_TRY(std::optional<WedFile> other, read_wed_for({}, {.wed = path}, job));
    if (other) files.push_back(*std::move(other));
  }
  return files;
}

Result<fs::path> add_wed_beside(const fs::path& tis, Bytes wed, const WedFile& source,
                                OutputSet& outputs) {
  const std::string name = to_utf8(tis.stem());
  if (is_safe_resref(name) && !equal_in_any_case(name, source.wed.base().tileset))
    set_wed_tileset(wed, 0, upper_ascii(name));
  Disk disk;
  fs::path path = FileFinder(&disk)
                      .find(tis.parent_path(), name + ".wed")
                      .value_or(sibling_like(tis, name, ".wed"));
  // A copy of the source's WED can be made again.
  if (holds_already(path, source.bytes)) outputs.allow_discarding(path);
  ASSET_CHECK(outputs.add(path, wed));
  return path;
}

}  // namespace

Result<std::optional<Restyled>> restyle_liquids(const TileFeed& feed, const WedFile& wed,
                                                LiquidChoice choice, const SourceOptions& options,
                                                Job& job) {
  if (choice == LiquidChoice::keep || liquid_cells(wed.wed, feed.count).empty())
    return std::optional<Restyled>();
  ASSET_TRY(TileReader read, reader_of_liquid_tiles(feed, wed.wed, job));
  const LiquidStyle from = infinity::judge_liquid_style(
      wed.wed, feed.count, read,
      [&](std::size_t count, const auto& work) { job.workers.for_each(count, work); });
  const LiquidStyle to = style_for(choice, from);
  if (to == from) return std::optional<Restyled>();
  ASSET_TRY(LiquidPlan plan, plan_liquids(wed.wed, feed.count, to));
  MaskPainter painter{std::move(read), from};
  if (from == LiquidStyle::bg1) {
    for (const auto& [tile, recipe] : plan.recipes) {
      Image& paint = painter.paint_by_overlay[recipe.overlay];
      if (paint.width() == 0)
        paint = paint_of_liquid(wed, recipe.overlay, feed.side_px, options, job);
    }
    if (to == LiquidStyle::ee && plan.changes_wed) plan.base.flags |= blends_secondary_flag;
  }
  TileFeed repainted = repainted_feed(feed, plan, std::move(painter));
  return std::optional(Restyled{std::move(repainted), from, to, std::move(plan)});
}

Result<Converted> add_area(const TileFeed& feed, const TileLayout& layout,
                           const std::optional<WedFile>& wed, infinity::TisKind kind,
                           const Conversion& conversion, const fs::path& path, OutputSet& outputs,
                           Job& job) {
  std::vector<WedFile> weds;
  std::optional<Restyled> restyled;
  if (wed && conversion.liquid_choice() != LiquidChoice::keep) {
    ASSET_TRY(weds, with_other_weds(*wed, conversion.source, job));
    ASSET_TRY(const WedFile joined, join_weds(weds));
    ASSET_TRY(restyled,
              restyle_liquids(feed, joined, conversion.liquid_choice(), conversion.source, job));
  } else if (!wed && conversion.liquids.value_or(LiquidChoice::keep) != LiquidChoice::keep &&
             !conversion.is_part_of_folder) {
    return Error(codes::wed_needed, {}, "only a WED says which tiles are a liquid's masks");
  }
  const bool writes_wed =
      (wed && conversion.is_part_of_folder) || (restyled && restyled->plan.changes_wed);
  if (!writes_wed) ASSET_CHECK(check_weds_beside(path, layout, outputs, job));
  if (!restyled) return add_tileset(feed, layout, kind, conversion.encoding, path, outputs, job);
  const std::vector<infinity::WedOverlay> bases = split_cells(weds, restyled->plan.base);
  for (const WedFile& file : weds) warn_of_doors_in_liquid(file, job.log);
  ASSET_TRY(Converted made,
            add_tileset(restyled->feed, TileLayout(bases.front(), restyled->plan.tile_count), kind,
                        conversion.encoding, path, outputs, job));
  made.liquids_from = to_string(restyled->from);
  made.liquids = to_string(restyled->to);
  for (std::size_t i = 0; i < weds.size(); ++i) {
    if (has_same_tiles(bases[i], weds[i].wed.base())) continue;
    Bytes bytes = weds[i].bytes;
    ASSET_CHECK(set_wed_tiles(bytes, bases[i]));
    if (conversion.is_part_of_folder) {
      made.changed_weds[weds[i].path] = std::move(bytes);
    } else {
      ASSET_TRY(made.wed, add_wed_beside(path, std::move(bytes), weds[i], outputs));
    }
  }
  return made;
}

void warn_of_unconverted_masks(const Tiles& tiles, const fs::path& file, Job& job) {
  for (std::uint32_t tile = 0; tile < tiles.count; ++tile) {
    if (has_holes(tiles.whole(tile))) return warn_of_unconverted_masks(file, job.log);
  }
}

void warn_of_unconverted_masks(const fs::path& file, LogSink& log) {
  log.warning(
      codes::liquids_not_converted, {to_utf8(file)},
      "its tiles have holes for water or lava, but without a WED those masks stay as they are");
}

}  // namespace asset
