#include <algorithm>
#include <array>
#include <asset/core/codes.hpp>
#include <asset/infinity/area.hpp>
#include <asset/infinity/codes.hpp>
#include <atomic>
#include <map>
#include <set>

#include "core/file_finder.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/area_survey.hpp"
#include "infinity/extra_formats.hpp"

namespace asset::infinity {
namespace {

// `none` for a cell that fits more than one style.
LiquidStyle style_of_cell(const WedCell& cell, std::uint32_t tile_count,
                          const std::function<Image(std::uint32_t)>& tile) {
  const Image primary = tile(cell.frames.front());
  const bool has_secondary = cell.secondary && *cell.secondary < tile_count;
  const Image secondary = has_secondary ? tile(*cell.secondary) : Image(primary.size());
  std::size_t holes = 0, shown = 0, filled = 0;
  for (std::size_t i = 0; i < primary.pixels().size(); ++i) {
    const bool is_hole = primary.pixels()[i].a < 128;
    const bool is_shown = secondary.pixels()[i].a >= 128;
    holes += is_hole ? 1 : 0;
    shown += is_shown ? 1 : 0;
    filled += is_hole && is_shown ? 1 : 0;
  }
  if (holes == 0) return shown > 0 ? LiquidStyle::bg2 : LiquidStyle::none;
  return 2 * filled > holes ? LiquidStyle::ee : LiquidStyle::bg1;
}

// The liquid may come from another game than the WED was made for, so this only warns.
void drop_if_too_short(std::optional<Tileset>& tileset, const WedOverlay& liquid, LogSink& log) {
  std::uint16_t last = 0;
  for (const WedCell& cell : liquid.cells) {
    for (const std::uint16_t tile : cell.frames) last = std::max(last, tile);
  }
  if (last < tileset->tile_count()) return;
  log.warning(codes::tile_missing, {},
              concat("the liquid ", liquid.tileset, " names tile ", last, ", but its tileset has ",
                     count_of(tileset->tile_count(), "tile"), "; it is not drawn"));
  tileset.reset();
}

/// The cells of one door, or those of no door, that name tiles past the tileset's end.
struct Lacking {
  std::vector<std::uint32_t> cells;
  std::set<std::uint32_t> primaries;
  std::set<std::uint32_t> secondaries;

  [[nodiscard]] std::string describe(std::int32_t columns, const WedDoor* door) const {
    std::string text = list_of("cell", cells);
    if (cells.size() == 1) text += concat(" (", cells[0] % columns, ", ", cells[0] / columns, ")");
    if (door != nullptr) text += " of door " + in_quotes(door->name);
    text += cells.size() == 1 ? " names the " : " name the ";
    const auto add = [&](std::string_view noun, const std::set<std::uint32_t>& tiles) {
      if (!tiles.empty()) text += list_of(noun, std::vector(tiles.begin(), tiles.end()));
    };
    add("primary tile", primaries);
    add(primaries.empty() ? "secondary tile" : " and the secondary tile", secondaries);
    return text;
  }
};

}  // namespace

std::string_view to_string(LiquidStyle style) noexcept {
  return std::array{"none", "bg1", "bg2", "ee"}[static_cast<std::size_t>(style)];
}

LiquidStyle liquid_style_of(const Wed& wed, const Tileset& base) {
  return judge_liquid_style(wed, base.tile_count(),
                            [&](std::uint32_t tile) { return base.tile(tile); });
}

LiquidStyle judge_liquid_style(const Wed& wed, std::uint32_t tile_count,
                               const std::function<Image(std::uint32_t)>& tile,
                               const decltype(TilesetOptions::for_each)& for_each) {
  const auto door_of = wed.door_of_cells();
  // Each vote decodes two tiles but costs a file only ten bytes. Real areas have fewer cells.
  constexpr std::size_t max_voters = 8192;
  std::vector<const WedCell*> voters;
  for (std::size_t i = 0; i < door_of.size() && voters.size() < max_voters; ++i) {
    const WedCell& cell = wed.base().cells[i];
    if (cell.has_liquid() && !door_of[i] && !cell.frames.empty() &&
        cell.frames.front() < tile_count)
      voters.push_back(&cell);
  }
  std::array<std::atomic<std::size_t>, 4> votes{};
  const auto vote = [&](std::size_t i) {
    ++votes[static_cast<std::size_t>(style_of_cell(*voters[i], tile_count, tile))];
  };
  if (for_each) for_each(voters.size(), vote);
  for (std::size_t i = 0; !for_each && i < voters.size(); ++i) vote(i);
  const auto* const winner = std::max_element(votes.data() + 1, votes.data() + votes.size());
  if (*winner > 0) return static_cast<LiquidStyle>(winner - votes.data());
  // Only this style shows a liquid through whole tiles.
  return votes[0] > 0 ? LiquidStyle::bg2 : LiquidStyle::none;
}

void check_tile_numbers(const Wed& wed, std::uint32_t tile_count, const std::string& wed_file,
                        bool lenient, LogSink& log) {
  const Severity severity = lenient ? Severity::warning : Severity::error;
  const WedOverlay& base = wed.base();
  const auto door_of = wed.door_of_cells();
  std::map<std::optional<std::uint32_t>, Lacking> by_door;
  for (std::uint32_t i = 0; i < base.cells.size(); ++i) {
    const auto check = [&](std::uint16_t tile, std::set<std::uint32_t> Lacking::*role) {
      if (tile < tile_count) return;
      Lacking& lacking = by_door[door_of[i]];
      if (lacking.cells.empty() || lacking.cells.back() != i) lacking.cells.push_back(i);
      (lacking.*role).insert(tile);
    };
    for (const std::uint16_t tile : base.cells[i].frames) check(tile, &Lacking::primaries);
    if (base.cells[i].secondary) check(*base.cells[i].secondary, &Lacking::secondaries);
  }
  for (const auto& [door, lacking] : by_door) {
    log.write({severity,
               codes::tile_missing,
               {wed_file},
               concat(lacking.describe(base.size.width, door ? &wed.doors[*door] : nullptr),
                      ", but the tileset has ", count_of(tile_count, "tile"))});
  }
  for (const WedDoor& door : wed.doors) {
    const std::set<std::uint32_t> cells(door.cells.begin(), door.cells.end());
    const std::vector outside(cells.lower_bound(static_cast<std::uint32_t>(base.cells.size())),
                              cells.end());
    if (outside.empty()) continue;
    log.write({severity,
               codes::infinity_damaged,
               {wed_file},
               concat("door ", in_quotes(door.name), " names ", list_of("cell", outside),
                      ", but the map has ", base.size, " cells")});
  }
}

std::optional<std::filesystem::path> find_tileset(FileFinder& finder,
                                                  const std::filesystem::path& folder,
                                                  const std::string& name,
                                                  const TilesetOptions& options) {
  if (!stays_in_folder(name) || !is_utf8(name)) return std::nullopt;
  auto found = finder.find(folder, options.search_folders, name + ".TIS");
  if (options.extra_formats == nullptr) return found;
  for (const std::string_view extension : options.extra_formats->tileset_extensions) {
    if (!found) found = finder.find(folder, options.search_folders, concat(name, extension));
  }
  return found;
}

Result<Area> load_area(const std::filesystem::path& wed, const TilesetOptions& options,
                       const std::filesystem::path& base_tileset) {
  FileFinder finder(options.files);
  FileLog log(options.log, to_utf8(wed));
  Area area;
  ASSET_TRY(area.wed, parse_file(finder.files(), wed, parse_wed, options.log));
  const auto find = [&](const std::string& name) {
    return find_tileset(finder, wed.parent_path(), name, options);
  };

  auto base = base_tileset.empty() ? find(area.wed.base().tileset) : base_tileset;
  if (!base) base = find(to_utf8(wed.stem()));
  if (!base) {
    return Error(codes::file_missing, {to_utf8(wed)},
                 concat("its tileset ", area.wed.base().tileset, ".TIS is missing"),
                 "put it beside the WED, or name it");
  }
  area.tilesets.resize(area.wed.overlays.size());
  ASSET_TRY(area.tilesets[0], load_tileset(*base, options));
  DiagnosticList defects;
  check_tile_numbers(area.wed, area.tilesets[0]->tile_count(), to_utf8(wed), options.lenient,
                     defects);
  if (defects.has_errors()) return Error(defects);
  for (const Diagnostic& warning : defects.items()) log.write(warning);

  TilesetOptions liquid_options = options;
  liquid_options.assumed_tile_size.reset();
  unsigned shown = 0;
  for (const WedCell& cell : area.wed.base().cells) shown |= cell.overlay_mask;
  for (std::size_t k = 1; k < std::min<std::size_t>(area.tilesets.size(), 8); ++k) {
    const WedOverlay& liquid = area.wed.overlays[k];
    if (liquid.cells.empty() || (shown >> k & 1) == 0) continue;
    if (const auto path = find(liquid.tileset)) {
      ASSET_TRY(area.tilesets[k], load_tileset(*path, liquid_options));
      drop_if_too_short(area.tilesets[k], liquid, log);
    } else {
      log.warning(codes::liquid_missing, {},
                  concat("the liquid ", liquid.tileset, ".TIS of overlay ", k,
                         " is missing, and is not drawn"));
    }
  }
  const Tileset& ground = *area.tilesets[0];
  area.liquid_style = judge_liquid_style(
      area.wed, ground.tile_count(), [&](std::uint32_t tile) { return ground.tile(tile); },
      options.for_each);
  return area;
}

}  // namespace asset::infinity
