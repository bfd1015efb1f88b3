#include "pipeline/infinity/area/make_area.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/area_survey.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/infinity/area/start_maps.hpp"
#include "pipeline/infinity/area/write_area.hpp"
#include "pipeline/infinity/convert/area_index.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// The bitmaps add two letters to the area's name.
constexpr std::size_t max_area_name = 6;

Result<fs::path> wed_path_for(const fs::path& output, const fs::path& stored_wed) {
  fs::path wed = output;
  if (!output.has_filename() || is_folder(output)) {
    if (stored_wed.empty()) {
      return Error(codes::usage, {to_utf8(output)},
                   "the output is a folder, so the area has no name",
                   "add one, as in mymod/XX0100.WED");
    }
    wed /= stored_wed.filename();
  }
  const std::string name = to_utf8(wed.stem());
  const std::string extension = lower_ascii(to_utf8(wed.extension()));
  if (!extension.empty() && extension != ".wed" && extension != ".tis")
    return Error(codes::usage, {to_utf8(output)}, "the output names an area", "end it in .wed");
  if (!stored_wed.empty() && !equal_in_any_case(name, to_utf8(stored_wed.stem()))) {
    return Error(codes::usage, {to_utf8(output)}, "an area that is extended keeps its name",
                 "end a folder's name in /, or use `tisconv rename` first");
  }
  if (!is_safe_resref(name) || name.size() < 2 || name.size() > max_area_name) {
    return Error(codes::tileset_name_unfit, {to_utf8(wed)},
                 concat("the game cannot find the files of an area named ", in_quotes(name)),
                 stored_wed.empty() ? "give it a name of 2 to 6 ASCII letters and digits"
                                    : "name the day version, whose name has 2 to 6 letters");
  }
  return extension.empty() ? wed.replace_extension(".WED") : sibling_like(wed, name, ".wed");
}

// The night version of BAR and an area BARN have the same files.
Result<void> check_night_names(const fs::path& wed, bool is_new, bool adds_night) {
  const std::string name = to_utf8(wed.stem());
  const bool could_be_night = is_new && lower_ascii(name).ends_with('n');
  if (!adds_night && !could_be_night) return {};
  const AreaIndex around = AreaIndex::around(wed);
  const auto clash = [&](const std::string& cause) {
    return Error(codes::name_taken, {to_utf8(wed)}, cause, "give one of the two another name");
  };
  if (adds_night && around.is_night_name_taken(name))
    return clash(concat("its night version would be ", name, "N, which is another area here"));
  const std::string day = name.substr(0, name.size() - 1);
  if (could_be_night && !around.named(name + ".wed").empty() &&
      !around.named(day + ".wed").empty() && !around.is_night_name_taken(day))
    return clash(concat(name, " is the night version of the area ", day, " here"));
  return {};
}

/// Runs the stages of one request.
class AreaMaker {
 public:
  AreaMaker(const AreaRequest& request, const Conversion& conversion, Job& job)
      : request_(request), conversion_(conversion), job_(job) {}

  Result<void> paint_day(std::string_view name) {
    ASSET_TRY(
        const Painting painting,
        read_day_painting(request_.day, conversion_.tile_px.value_or(infinity::cell_px), job_));
    extent_ = {painting.cells(), painting.tile_px, painting.pixels.size()};
    std::optional<Water> water;
    if (!request_.water.empty()) {
      ASSET_TRY(Painting mask, read_water_mask(request_.water, extent_, job_));
      ASSET_TRY(WedLiquid liquid, choose_liquid());
      water = {std::move(mask), std::move(liquid)};
    }
    ASSET_TRY(day_, draft_from_painting(painting, name, water, job_));
    return {};
  }

  /// Reads the area, and its night version if it has one.
  Result<void> open_stored(InfinityKind kind, const AreaIndex& around) {
    SourceOptions options = conversion_.source;
    fs::path tis = request_.day;
    if (kind == InfinityKind::wed) {
      options.wed = request_.day;
      ASSET_TRY(const infinity::Wed wed,
                parse_file(job_.inputs, request_.day, infinity::parse_wed));
      const auto named = find_tis(wed.base().tileset, request_.day);
      tis = named ? *named : tis_named_like(request_.day);
    }
    ASSET_TRY(day_, draft_from_files(tis, options, job_));
    const Size cells = day_.size();
    if (cells.area() > UINT16_MAX)
      return Error(codes::over_limit, {}, concat(cells, " cells exceed what a door can number"));
    extent_ = {cells, day_.tile_px, {cells.width * day_.tile_px, cells.height * day_.tile_px}};
    options.wed = find_stored("N.WED");
    if (!options.wed || around.is_night_name_taken(to_utf8(day_.wed.path.stem()))) return {};
    ASSET_TRY(night_, draft_from_files(tis_named_like(*options.wed), options, job_));
    if (night_->size() == cells && night_->tile_px == day_.tile_px) return {};
    return Error(codes::painting_size_differs, {to_utf8(*options.wed)},
                 "the night version has other cells or another tile size than the day version",
                 "move it away, and make it again with --night");
  }

  Result<void> paint_night() {
    if (!request_.night_closed.empty()) {
      ASSET_TRY(night_closed_, read_painting(request_.night_closed, extent_, job_));
    }
    if (!request_.night.empty()) {
      ASSET_TRY(const Painting painting, read_painting(request_.night, extent_, job_));
      night_ = repainted(night_ ? *night_ : day_, painting, night_closed_, job_);
    }
    const bool shows_doors =
        !request_.closed.empty() || (!request_.night.empty() && day_.stored_doors > 0);
    if (!night_closed_ || (night_ && shows_doors)) return {};
    return Error(codes::usage, {}, "--night-closed needs a night version and doors",
                 "add --night and --closed, or leave it out");
  }

  Result<std::vector<MadeDoor>> add_doors() {
    std::vector<MadeDoor> made;
    if (request_.closed.empty()) return made;
    ASSET_TRY(const Painting closed, read_painting(request_.closed, extent_, job_));
    std::vector<CellChange> changes = compare_cells(day_, closed, job_);
    if (night_ && night_closed_) {
      // At night an open door may light more cells.
      const std::vector<CellChange> at_night = compare_cells(*night_, *night_closed_, job_);
      for (std::size_t i = 0; i < changes.size(); ++i) changes[i] |= at_night[i];
    }
    FileLog log(&job_.log, to_utf8(closed.path));
    const auto doors = find_doors(day_, changes, request_.doors, log);
    if (!doors) return doors.error().in_file(to_utf8(closed.path));
    const auto by_day = [&](std::size_t cell) {
      return closed.drawn_over(day_.whole_cell(cell), cell);
    };
    for (const infinity::WedDoor& door : *doors) {
      ASSET_CHECK(add_door(day_, door, by_day, job_.log));
      made.push_back({door.name, door.cells.size(),
                      bounds_of_cells(door.cells, day_.size().width, infinity::cell_px)});
      if (!night_) continue;
      const auto by_night = [&, &night = *night_](std::size_t cell) {
        const Image open = night.whole_cell(cell);
        return night_closed_ ? night_closed_->drawn_over(open, cell)
                             : relit(by_day(cell), day_.whole_cell(cell), open);
      };
      DiagnosticList same_warnings;
      ASSET_CHECK(add_door(*night_, door, by_night, same_warnings));
    }
    return made;
  }

  Result<void> write(AreaWriter& writer) {
    if (!liquid_file_.empty()) ASSET_CHECK(writer.add_copy(liquid_file_));
    for (const AreaBitmap kind : area_bitmaps) ASSET_CHECK(add_bitmap(kind, writer));
    ASSET_CHECK(add_version(day_, "", !day_.stored, writer));
    if (night_) return add_version(*night_, "N", !request_.night.empty(), writer);
    if (!day_.stored) writer.retire_night();
    return {};
  }

  [[nodiscard]] const AreaDraft& day() const { return day_; }
  [[nodiscard]] bool has_night() const { return night_.has_value(); }

 private:
  std::optional<fs::path> find_tis(const std::string& name, const fs::path& wed) {
    return infinity::find_tileset(finder_, wed.parent_path(), name,
                                  conversion_.source.for_loader(job_));
  }

  /// If there is none, this returns the path to report as missing.
  fs::path tis_named_like(const fs::path& wed) {
    const std::string name = to_utf8(wed.stem());
    return find_tis(name, wed).value_or(
        find_tis(name, request_.day).value_or(sibling_like(wed, name, ".tis")));
  }

  /// Finds a file of the area that is extended, by the ending of its name.
  std::optional<fs::path> find_stored(std::string_view ending) {
    if (!day_.stored) return std::nullopt;
    const std::string name = concat(to_utf8(day_.wed.path.stem()), ending);
    const auto beside_wed = finder_.find(day_.wed.path.parent_path(), name);
    return beside_wed
               ? beside_wed
               : finder_.find(request_.day.parent_path(), conversion_.source.page_folders, name);
  }

  Result<WedLiquid> choose_liquid() {
    WedLiquid liquid{request_.water_tileset};
    if (lower_ascii(liquid.tileset).ends_with(".tis")) {
      liquid_file_ = path_from_utf8(liquid.tileset);
      ASSET_TRY(const infinity::Tis tis,
                parse_file(job_.inputs, liquid_file_, infinity::parse_tis));
      liquid = {to_utf8(liquid_file_.stem()),
                static_cast<std::uint16_t>(std::min<std::uint32_t>(tis.tile_count, UINT16_MAX))};
    }
    if (is_safe_resref(liquid.tileset)) return liquid;
    return Error(codes::tileset_name_unfit, {},
                 concat("a WED cannot name the liquid ", in_quotes(liquid.tileset)),
                 "give a name of up to eight ASCII letters, or a .tis file");
  }

  Result<void> add_version(const AreaDraft& area, std::string_view suffix, bool has_new_picture,
                           AreaWriter& writer) {
    ASSET_CHECK(writer.add_version(area, suffix));
    if (has_new_picture) return writer.add_minimap(area, suffix);
    const auto minimap = find_stored(concat(suffix, ".MOS"));
    return minimap ? writer.add_copy(*minimap) : Result<void>();
  }

  Image starting_map(AreaBitmap kind) {
    if (kind == AreaBitmap::search) return starting_search_map(day_, job_);
    if (kind == AreaBitmap::height) return {area_bitmap_size(day_.size()), level_ground};
    // The day's light map comes first, unless the area is extended and has none.
    Image by_day = day_light_.width() > 0 ? day_light_ : starting_light_map(day_, job_);
    if (kind == AreaBitmap::light || !night_) return by_day;
    return starting_night_light(std::move(by_day), day_, *night_, job_);
  }

  // A map that an extended area lacks may be in the game, so it is made only on request.
  Result<void> add_bitmap(AreaBitmap kind, AreaWriter& writer) {
    const auto stored = find_stored(file_ending_of(kind));
    const auto mask = request_.masks.find(kind);
    const bool has_mask = mask != request_.masks.end();
    const bool is_due = kind == AreaBitmap::night_light ? !request_.night.empty() : !day_.stored;
    if (!stored && !has_mask && !is_due) return {};
    Image map;
    if (stored) {
      ASSET_TRY(map, read_area_bitmap(*stored, kind, day_.size(), job_));
      map = crop_clamped(map, rect_at({}, area_bitmap_size(day_.size())));
    } else {
      map = starting_map(kind);
    }
    Bytes finished;
    if (has_mask) {
      const auto apply = [&](const Bytes& bytes, LogSink* log) -> Result<Image> {
        ASSET_TRY(const Image pixels, decode_image(bytes));
        // The engine reads a finished map's indices, whatever their colours are.
        if (!is_in_game_format(bytes, kind) || !is_area_bitmap_size(pixels.size(), day_.size()))
          return with_mask(map, kind, pixels, extent_, *log);
        finished = bytes;
        return crop_clamped(pixels, map.bounds());
      };
      ASSET_TRY(map, parse_file(job_.inputs, mask->second, apply, &job_.log));
    }
    if (kind == AreaBitmap::light) day_light_ = map;
    if (stored && !has_mask) return writer.add_copy(*stored);
    return writer.add_file(writer.path_of(file_ending_of(kind)),
                           finished.empty() ? format_area_bitmap(map, kind) : finished);
  }

  const AreaRequest& request_;
  const Conversion& conversion_;
  Job& job_;
  FileFinder finder_{&job_.inputs};
  AreaExtent extent_;
  AreaDraft day_;
  std::optional<AreaDraft> night_;
  std::optional<Painting> night_closed_;
  fs::path liquid_file_;
  Image day_light_;
};

Result<MadeArea> run_stages(const AreaRequest& request, InfinityKind kind, const fs::path& output,
                            Conversion conversion, Job& job) {
  AreaMaker maker(request, conversion, job);
  const bool is_new = kind == InfinityKind::picture;
  if (!is_new) {
    const AreaIndex around = AreaIndex::around(request.day);
    ASSET_TRY(conversion.source, around.area_options_for(request.day, conversion.source));
    ASSET_CHECK(maker.open_stored(kind, around));
  }
  ASSET_TRY(const fs::path wed, wed_path_for(output, maker.day().wed.path));
  ASSET_CHECK(check_night_names(wed, is_new, !request.night.empty()));
  if (is_new) ASSET_CHECK(maker.paint_day(to_utf8(wed.stem())));
  ASSET_CHECK(maker.paint_night());
  ASSET_TRY(std::vector<MadeDoor> doors, maker.add_doors());
  ASSET_CHECK(job.log.verdict());

  OutputSet outputs(wed, job);
  AreaWriter writer(wed, conversion, outputs, job);
  ASSET_CHECK(maker.write(writer));
  ASSET_CHECK(outputs.commit());
  const auto& cells = maker.day().cells();
  const auto wet =
      std::count_if(cells.begin(), cells.end(), std::mem_fn(&infinity::WedCell::has_liquid));
  return MadeArea{
      writer.path_of(".WED"), maker.day().size(), maker.has_night(), static_cast<std::size_t>(wet),
      std::move(doors),       writer.encoded(),   writer.others()};
}

}  // namespace

Result<MadeArea> make_area(const AreaRequest& request, const fs::path& output,
                           Conversion conversion, Job& job) {
  const InfinityKind kind = infinity_kind_of(request.day);
  if (kind == InfinityKind::picture) {
    if (conversion.source.wed)
      return Error(codes::usage, {}, "--wed applies only to a TIS", "leave it out");
    if (!conversion.target) conversion.target = TargetGame::ee_hd;
  } else if (kind != InfinityKind::tis && kind != InfinityKind::wed) {
    return Error(codes::wrong_kind, {to_utf8(request.day)},
                 "this is neither a painting nor an area", "name a picture, a WED or a TIS");
  } else if (!request.water.empty()) {
    return Error(codes::usage, {}, "--water applies only to a new area",
                 "start from the painting, or leave it out");
  }
  conversion.keeps_kind = true;
  Result<MadeArea> made = run_stages(request, kind, output, conversion, job);
  if (!made) return made.error().in_file(to_utf8(request.day));
  return made;
}

}  // namespace asset
