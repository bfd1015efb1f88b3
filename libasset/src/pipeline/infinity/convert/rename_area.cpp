#include "pipeline/infinity/convert/rename_area.hpp"
#include <algorithm>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/wed_fit.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/tileset/wed_edit.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

class AreaRenamer {
 public:
  AreaRenamer(const fs::path& area, std::string name, fs::path folder, const SourceOptions& options,
              Job& job)
      : area_(area),
        name_(std::move(name)),
        folder_(std::move(folder)),
        options_(options),
        job_(job),
        // A move in place needs no --force, so its files are not read as inputs.
        finder_(folder_.empty() ? static_cast<FileReader*>(&disk_) : &job.inputs),
        outputs_((folder_.empty() ? area.parent_path() : folder_) / path_from_utf8(name_ + ".TIS"),
                 job) {}

  Result<std::vector<RenamedFile>> run() {
    if (!find(area_, ".tis")) {
      return Error(codes::file_missing, {to_utf8(area_)},
                   concat("there is no ", to_utf8(area_.stem()), ".TIS in this folder"));
    }
    for (const char* night : {"", "N"}) {
      const auto tis = find(area_, concat(night, ".tis"));
      if (!tis) continue;
      new_tileset_names_[lower_ascii(to_utf8(tis->stem()))] = upper_ascii(name_) + night;
      ASSET_CHECK(move_tileset(*tis));
    }
    ASSET_CHECK(move_weds());
    for (const auto& [tis, count] : tile_counts_)
      ASSET_CHECK(check_weds_beside(tis, TileLayout(count), outputs_, job_));
    for (const std::string_view ending : area_file_endings) {
      const auto file = find(area_, ending);
      if (!file) continue;
      ASSET_TRY(const Bytes bytes, finder_.files().read(*file));
      ASSET_CHECK(move(*file, new_path(*file, area_), bytes));
    }
    ASSET_CHECK(outputs_.commit());
    return renamed_;
  }

 private:
  std::optional<fs::path> find(const fs::path& model, std::string_view ending) {
    return finder_.find(model.parent_path(), concat(to_utf8(model.stem()), ending));
  }

  /// For a file whose name starts as that of `model` does.
  [[nodiscard]] fs::path new_path(const fs::path& file, const fs::path& model) const {
    const std::string ending = to_utf8(file.filename()).substr(to_utf8(model.stem()).size());
    return (folder_.empty() ? file.parent_path() : folder_) / path_from_utf8(name_ + ending);
  }

  void remove_original(const fs::path& path) {
    if (!folder_.empty()) return;
    outputs_.mark_in_place();
    outputs_.allow_discarding(path);
    outputs_.remove_if_stale(path);
  }

  Result<void> move(const fs::path& from, fs::path to, std::span<const std::byte> bytes) {
    if (!is_safe_resref(to_utf8(to.stem()))) {
      return Error(
          codes::tileset_name_unfit, {to_utf8(from)},
          concat("its new name ", in_quotes(to_utf8(to.stem())), " has over eight letters"),
          "choose a name of at most six");
    }
    to = FileFinder(&disk_).find(to.parent_path(), to_utf8(to.filename())).value_or(to);
    const bool is_tileset = equal_in_any_case(to_utf8(to.extension()), ".tis");
    ASSET_CHECK(outputs_.add(to, bytes, {.is_index = is_tileset}));
    remove_original(from);
    renamed_.push_back({from, to});
    return {};
  }

  Result<void> move_tileset(const fs::path& path) {
    const fs::path target = new_path(path, area_);
    ASSET_TRY(const Bytes bytes, finder_.files().read(path));
    const Result<infinity::Tis> tis = infinity::parse_tis(bytes);
    if (!tis) return tis.error().in_file(to_utf8(path));
    if (tis->kind == infinity::TisKind::pvrz) ASSET_CHECK(check_paged_name(target));
    PageFiles pages(target);
    for (const std::int32_t page : pages_named_by(*tis)) {
      const std::string name = infinity::page_name(to_utf8(path.stem()), page) + ".PVRZ";
      const auto file = finder_.find(path.parent_path(), options_.page_folders, name);
      if (!file) {
        job_.log.error(codes::page_missing, {to_utf8(path)},
                       concat("page ", page, ", ", name, ", is missing"));
        continue;
      }
      ASSET_TRY(const Bytes texture, finder_.files().read(*file));
      ASSET_CHECK(pages.add(page, texture, outputs_, job_));
      renamed_.push_back({*file, pages.path_of(page)});
    }
    pages.warn_of_taken_pages(job_.log);
    pages.retire_previous(outputs_);
    for (const fs::path& page : PageFiles(path).own_pages()) remove_original(page);
    ASSET_CHECK(move(path, target, bytes));
    tile_counts_[renamed_.back().to] = tis->tile_count;
    return {};
  }

  // A WED of another name may use the tileset too. It keeps its name.
  Result<void> move_weds() {
    const fs::path day = options_.wed.value_or(area_);
    if (options_.wed) ASSET_CHECK(finder_.files().read(day));
    const std::set own{find(day, ".wed"), find(day, "N.wed")};
    std::vector<std::string> names = finder_.files().list(day.parent_path());
    std::sort(names.begin(), names.end());
    for (const std::string& name : names) {
      if (!lower_ascii(name).ends_with(".wed")) continue;
      const fs::path path = day.parent_path() / path_from_utf8(name);
      const bool is_own = own.contains(path);
      const Result<infinity::Wed> wed = parse_file(finder_.files(), path, infinity::parse_wed);
      if (!wed && is_own) return wed.error();
      if (!wed) continue;
      ASSET_TRY(Bytes bytes, finder_.files().read(path));
      const bool uses_it = rename_tilesets(*wed, bytes);
      if (is_own) {
        ASSET_CHECK(move(path, new_path(path, day), bytes));
      } else if (uses_it && folder_.empty()) {
        outputs_.allow_discarding(path);
        ASSET_CHECK(outputs_.add(path, bytes));
        renamed_.push_back({path, path});
      } else if (uses_it) {
        ASSET_CHECK(move(path, folder_ / path.filename(), bytes));
      }
    }
    return {};
  }

  bool rename_tilesets(const infinity::Wed& wed, Bytes& bytes) const {
    bool changed = false;
    for (std::size_t k = 0; k < wed.overlays.size(); ++k) {
      const auto name = new_tileset_names_.find(lower_ascii(wed.overlays[k].tileset));
      if (name == new_tileset_names_.end()) continue;
      set_wed_tileset(bytes, k, name->second);
      changed = true;
    }
    return changed;
  }

  const fs::path& area_;
  std::string name_;
  fs::path folder_;
  const SourceOptions& options_;
  Job& job_;
  Disk disk_;
  FileFinder finder_;
  OutputSet outputs_;
  std::map<std::string, std::string> new_tileset_names_;  // By the old, in lower case.
  std::map<fs::path, std::uint32_t> tile_counts_;         // By the new path.
  std::vector<RenamedFile> renamed_;
};

}  // namespace

Result<std::vector<RenamedFile>> rename_area(const fs::path& area, const std::string& name,
                                             const fs::path& folder, const SourceOptions& options,
                                             Job& job) {
  if (!is_safe_resref(name) || name.find('.') != std::string::npos) {
    return Error(codes::usage, {}, concat(in_quotes(name), " cannot be the name of an area"),
                 "give up to eight ASCII letters, with no folder or extension");
  }
  if (folder.empty() && equal_in_any_case(name, to_utf8(area.stem())))
    return Error(codes::usage, {to_utf8(area)}, "the area has this name already", "give another");
  return AreaRenamer(area, name, folder, options, job).run();
}

}  // namespace asset
