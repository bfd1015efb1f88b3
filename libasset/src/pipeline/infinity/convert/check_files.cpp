#include "pipeline/infinity/convert/check_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/file_kind.hpp"
#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/area_survey.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/check_area_bitmaps.hpp"
#include "pipeline/infinity/convert/mod_folder.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/palette_tiles.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using infinity::TisKind;

void check_target(const infinity::Tis& tis, std::optional<TargetGame> target,
                  const std::string& file, LogSink& log) {
  const std::int32_t side = tis.tile_size.side_px;
  const auto refuse = [&](const std::string& cause) {
    log.error(codes::wrong_for_target, {file}, cause);
  };
  if (target == TargetGame::classic && tis.kind == TisKind::pvrz)
    refuse("the classic games load no PVRZ tileset");
  if (target && target != TargetGame::ee_hd && side > infinity::cell_px)
    refuse(concat("tiles of ", side, " px need the Enhancer add-on"));
  if (target && is_packed(tis)) refuse("no game loads a packed tileset");
  if (target && !tis.has_header) refuse("a TIS outside an archive needs its header");
  if (tis.kind == TisKind::palette && side > infinity::cell_px) {
    log.write({target ? Severity::error : Severity::warning,
               codes::large_palette_tiles,
               {file},
               concat("no game is known to load palette tiles of ", side, " px")});
  }
}

void check_masks(const infinity::Tileset& tileset, const WedFile& file, Job& job) {
  std::vector<std::uint8_t> holed(tileset.tile_count());
  job.run_stage("checking tiles", holed.size(), [&](std::size_t tile) {
    holed[tile] = has_holes(tileset.tile(static_cast<std::uint32_t>(tile))) ? 1 : 0;
  });
  const auto has_hole = [&](std::uint16_t tile) { return tile < holed.size() && holed[tile] != 0; };
  const infinity::Wed& wed = file.wed;
  unsigned usable = 1;
  for (std::size_t k = 1; k < std::min<std::size_t>(wed.overlays.size(), 8); ++k)
    usable |= wed.overlays[k].cells.empty() ? 0 : 1U << k;
  const auto door_of = wed.door_of_cells();
  std::map<std::string_view, std::vector<std::uint32_t>> cells_by_fault;
  for (std::uint32_t i = 0; i < wed.base().cells.size(); ++i) {
    const infinity::WedCell& cell = wed.base().cells[i];
    // A secondary tile of a cell with neither door nor liquid is never shown.
    const bool open =
        std::any_of(cell.frames.begin(), cell.frames.end(), has_hole) ||
        (cell.secondary && (door_of[i] || cell.has_liquid()) && has_hole(*cell.secondary));
    if (open && !cell.has_liquid())
      cells_by_fault["transparent pixels have no overlay to show in "].push_back(i);
    if (!open && cell.has_liquid())
      cells_by_fault["an overlay has no transparent pixels to show through in "].push_back(i);
    if ((cell.overlay_mask & ~usable) != 0)
      cells_by_fault["an overlay that the WED does not define is named by "].push_back(i);
  }
  for (const auto& [fault, cells] : cells_by_fault)
    job.log.warning(codes::mask_disagrees, {to_utf8(file.path)},
                    concat(fault, list_of("cell", cells)));
}

void check_liquid_style(const infinity::Tileset& tileset, const WedFile& wed, TargetGame target,
                        const std::string& file, LogSink& log) {
  using infinity::LiquidStyle;
  const LiquidStyle style = infinity::liquid_style_of(wed.wed, tileset);
  const bool is_classic = target == TargetGame::classic;
  if (style != (is_classic ? LiquidStyle::ee : LiquidStyle::bg2)) return;
  log.warning(codes::liquid_style_unfit, {file},
              concat("its liquid masks are in the ", to_string(style), " style, which ",
                     is_classic ? "the classic games" : "the Enhanced Editions", " draw wrongly"));
}

// A reader only warns of a truncated file, but a check fails on it.
void report_strictly(const DiagnosticList& warnings, LogSink& log) {
  for (Diagnostic each : warnings.items()) {
    if (each.code == codes::infinity_truncated) each.severity = Severity::error;
    log.write(std::move(each));
  }
}

class FileChecker {
 public:
  FileChecker(std::optional<TargetGame> target, Job& job) : target_(target), job_(job) {}

  void check_folder(const fs::path& folder, const SourceOptions& options) {
    const ModFolder mod(folder, {}, job_);
    const std::size_t before = checked_.files;
    for (const FoundFile& tis : mod.files_of(InfinityKind::tis))
      check_paired(tis.path, InfinityKind::tis, mod.options_for(tis, options));
    for (const InfinityKind kind : {InfinityKind::mos, InfinityKind::bam}) {
      for (const FoundFile& file : mod.files_of(kind))
        check_paired(file.path, kind, mod.page_options_for(file, options));
    }
    for (const InfinityKind kind : {InfinityKind::wed, InfinityKind::pvrz}) {
      for (const FoundFile& file : mod.files_of(kind)) {
        if (!covered_.contains(file.path)) check_file(file.path, kind, options);
      }
    }
    if (checked_.files == before) {
      job_.log.error(codes::nothing_to_convert, {to_utf8(folder)},
                     "there is no Infinity Engine graphics file below this folder");
    }
  }

  void check_paired(const fs::path& path, InfinityKind kind, const Result<SourceOptions>& options) {
    if (options) return check_file(path, kind, *options);
    job_.inputs.excuse(path);
    options.error().write_to(job_.log);
    ++checked_.files;
    ++checked_.defective;
  }

  void check_file(const fs::path& path, InfinityKind kind, const SourceOptions& options) {
    Job part(Job::PartOf{job_});
    if (const std::string name = to_utf8(path.stem()); target_ && !is_safe_resref(name)) {
      part.log.warning(codes::tileset_name_unfit, {to_utf8(path)},
                       concat("the game cannot load a file by the name ", in_quotes(name)),
                       "give it a name of up to eight ASCII letters");
    }
    if (const Result<void> sound = check_one(path, kind, options, part); !sound)
      sound.error().in_file(to_utf8(path)).write_to(part.log);
    ++checked_.files;
    if (!part.log.verdict()) ++checked_.defective;
  }

  [[nodiscard]] CheckedFiles checked() const { return checked_; }

 private:
  Result<void> check_one(const fs::path& path, InfinityKind kind, const SourceOptions& options,
                         Job& job) {
    if (kind == InfinityKind::tis) return check_tileset(path, options, job);
    if (kind == InfinityKind::bam) return check_bam(path, options, job);
    if (kind == InfinityKind::mos) {
      ASSET_TRY(const Mos mos, parse_file(job.inputs, path, parse_mos));
      if (target_ && !mos.packed_format.empty())
        return Error(codes::wrong_for_target, {}, "no game loads a packed picture");
      return check_mos_pages(mos.file, path, options, job);
    }
    if (kind == InfinityKind::pvrz) {
      ASSET_CHECK(parse_file(job.inputs, path, parse_any_pvrz));
    } else if (kind == InfinityKind::wed) {
      ASSET_TRY(const infinity::Wed wed,
                parse_file(job.inputs, path, infinity::parse_wed, &job.log));
      infinity::check_tile_numbers(wed, UINT32_MAX, to_utf8(path), false, job.log);
    } else {
      ASSET_TRY(const Bytes bytes, job.inputs.read(path));
      return wrong_kind_error(bytes, "a file of the Infinity Engine");
    }
    return {};
  }

  Result<void> check_bam(const fs::path& path, const SourceOptions& options, Job& job) {
    DiagnosticList warnings;
    ASSET_TRY(const Bam bam, parse_file(job.inputs, path, parse_bam, &warnings));
    report_strictly(warnings, job.log);
    if (const auto cause = too_large_for_classic(bam.frames);
        cause && target_ == TargetGame::classic)
      job.log.error(codes::wrong_for_target, {to_utf8(path)}, *cause, "split them");
    return check_mos_pages(bam.file, path, options, job);
  }

  Result<void> check_mos_pages(const Container& file, const fs::path& path,
                               const SourceOptions& options, Job& job) {
    if (file.storage == Storage::pvrz && target_ == TargetGame::classic) {
      job.log.error(codes::wrong_for_target, {to_utf8(path)},
                    "the classic games load no " + file.format());
    }
    for (const std::uint32_t number : file.pages()) {
      const auto page =
          finder_.find(path.parent_path(), options.page_folders, mos_page_name(number) + ".pvrz");
      if (page) covered_.insert(*page);
    }
    ASSET_TRY(const SourcePages pages, SourcePages::load(file, path, options.for_loader(job)));
    if (pages.has_etc_pages()) warn_of_etc_pages(path, job.log);
    return {};
  }

  void warn_of_etc_pages(const fs::path& path, LogSink& log) const {
    if (!target_ || target_ == TargetGame::classic) return;
    log.warning(codes::wrong_for_target, {to_utf8(path)},
                "its pages are ETC, which only the Android editions load");
  }

  Result<void> check_tileset(const fs::path& path, const SourceOptions& options, Job& job) {
    const std::string file = to_utf8(path);
    DiagnosticList warnings;
    ASSET_TRY(infinity::Tis tis, read_tis(path, job, &warnings));
    report_strictly(warnings, job.log);
    check_target(tis, target_, file, job.log);
    report_doubtful_keys(tis, file, job.log);
    if (tis.kind == TisKind::pvrz) check_page_names(tis, path, options, job);
    const std::uint32_t count = tis.tile_count;
    const auto tileset = infinity::load_pages(std::move(tis), path, options.for_loader(job));
    if (!tileset) tileset.error().write_to(job.log);
    if (tileset && std::ranges::any_of(tileset->pages(), is_etc_page))
      warn_of_etc_pages(path, job.log);

    if (options.wed) covered_.insert(*options.wed);
    ASSET_TRY(const std::optional<WedFile> wed, read_wed_for(path, options, job));
    if (!wed) return {};
    infinity::check_tile_numbers(wed->wed, count, to_utf8(wed->path), false, job.log);
    if (tileset) check_masks(*tileset, *wed, job);
    if (tileset && target_) check_liquid_style(*tileset, *wed, *target_, file, job.log);
    return {};
  }

  void check_page_names(const infinity::Tis& tis, const fs::path& path,
                        const SourceOptions& options, Job& job) {
    if (const Result<void> fit = check_paged_name(path); !fit) fit.error().write_to(job.log);
    const std::string stem = to_utf8(path.stem());
    bool reported = false;
    for (const std::int32_t number : pages_named_by(tis)) {
      const auto page = finder_.find(path.parent_path(), options.page_folders,
                                     infinity::page_name(stem, number) + ".pvrz");
      if (!page) continue;
      covered_.insert(*page);
      const fs::path& owner = owner_of_page_.try_emplace(*page, path).first->second;
      if (!equal_in_any_case(to_utf8(owner.stem()), stem) && !std::exchange(reported, true)) {
        job.log.error(
            codes::page_taken, {to_utf8(path)},
            concat("its page ", to_utf8(page->filename()), " is also a page of ", to_utf8(owner)),
            "rename one of the two tilesets");
      }
    }
  }

  std::optional<TargetGame> target_;
  Job& job_;
  FileFinder finder_{&job_.inputs};
  std::set<fs::path> covered_;  // Pages and WEDs that were checked with their owner.
  std::map<fs::path, fs::path> owner_of_page_;
  CheckedFiles checked_;
};

// A WED is best checked with its tileset.
std::optional<fs::path> tileset_beside(const fs::path& wed, Job& job) {
  const auto parsed = parse_file(job.inputs, wed, infinity::parse_wed);
  if (!parsed) return std::nullopt;
  FileFinder finder(&job.inputs);
  const auto find = [&](const std::string& name) {
    return find_tileset(finder, wed.parent_path(), name, SourceOptions().for_loader(job));
  };
  const auto named = find(parsed->base().tileset);
  return named ? named : find(to_utf8(wed.stem()));
}

}  // namespace

CheckedFiles check_infinity_files(std::span<const fs::path> inputs, const SourceOptions& options,
                                  std::optional<TargetGame> target, Job& job) {
  FileChecker checker(target, job);
  CheckedFiles bitmaps;
  for (const fs::path& input : inputs) {
    const CheckedFiles own = check_area_bitmaps(input, options, job);
    bitmaps = {bitmaps.files + own.files, bitmaps.defective + own.defective};
    if (is_folder(input)) {
      checker.check_folder(input, options);
      continue;
    }
    const InfinityKind kind = infinity_kind_of(input);
    if (kind == InfinityKind::picture && own.files > 0) continue;
    if (const auto tis = kind == InfinityKind::wed ? tileset_beside(input, job) : std::nullopt) {
      SourceOptions paired = options;
      paired.wed = input;
      checker.check_file(*tis, InfinityKind::tis, paired);
    } else {
      checker.check_file(input, kind, options);
    }
  }
  return {checker.checked().files + bitmaps.files, checker.checked().defective + bitmaps.defective};
}

}  // namespace asset
