#include "pipeline/infinity/convert/rename_area.hpp"
#include <algorithm>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/area_index.hpp"
#include "pipeline/infinity/convert/wed_fit.hpp"
#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/tileset/wed_edit.hpp"
#include "pipeline/infinity/unpack/any_format.hpp"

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
                 job),
        index_(AreaIndex::around(area)) {}

  Result<std::vector<RenamedFile>> run() {
    ASSET_CHECK(select_versions(""));
    if (tilesets_.empty()) {
      return Error(codes::file_missing, {to_utf8(area_)},
                   concat("there is no ", to_utf8(area_.stem()), ".TIS in this folder"));
    }
    has_night_ = !index_.is_night_name_taken(to_utf8(area_.stem()));
    if (has_night_) ASSET_CHECK(select_versions("N"));
    for (const FoundFile& tileset : tilesets_) ASSET_CHECK(move_tileset(tileset));
    const std::size_t before_weds = renamed_.size();
    ASSET_CHECK(move_weds());
    if (renamed_.size() == before_weds && folder_.empty() && options_.find_wed) {
      return Error(codes::wed_needed, {to_utf8(area_)},
                   "no WED was found for it, and one that lies elsewhere would lose its tileset",
                   "name it with --wed, or pass --no-wed if there is none");
    }
    for (const auto& [tis, count] : tile_counts_)
      ASSET_CHECK(check_weds_beside(tis, TileLayout(count), outputs_, job_));
    for (const std::string_view ending : area_file_endings) {
      if (!has_night_ && ending.starts_with('N')) continue;
      for (const FoundFile& file : files_of_area(ending)) ASSET_CHECK(move_picture(file));
    }
    ASSET_CHECK(outputs_.commit());
    return renamed_;
  }

 private:
  static bool shares_a_file(std::span<const FoundFile> some, std::span<const FoundFile> others) {
    return std::ranges::find_first_of(some, others, {}, &FoundFile::path, &FoundFile::path) !=
           some.end();
  }

  // Selects the tilesets in the area's folder. A move also takes the versions that share a WED with
  // them, which would otherwise lose it.
  Result<void> select_versions(std::string_view night) {
    const std::string stem = concat(to_utf8(area_.stem()), night);
    std::vector<FoundFile> versions = index_.named(stem + ".tis");
    const auto is_here = [&](const FoundFile& file) { return is_beside(file, {area_, ""}); };
    if (std::ranges::none_of(versions, is_here)) return {};
    std::stable_partition(versions.begin(), versions.end(), is_here);
    new_tileset_names_[lower_ascii(stem)] = concat(upper_ascii(name_), night);
    for (const FoundFile& version : versions) {
      Result<std::vector<FoundFile>> weds = index_.weds_of(version);
      if (!weds && !options_.wed && options_.find_wed) return weds.error();
      if (!weds || !options_.find_wed) weds = std::vector<FoundFile>();
      if (is_here(version) || (folder_.empty() && shares_a_file(*weds, weds_))) {
        tilesets_.push_back(version);
        weds_.insert(weds_.end(), weds->begin(), weds->end());
      } else {
        takes_all_versions_ = false;
      }
    }
    return {};
  }

  // The minimap or bitmap with this ending, in each version that is the selected tilesets' own.
  [[nodiscard]] std::vector<FoundFile> files_of_area(std::string_view ending) const {
    std::vector<FoundFile> files = index_.named(concat(to_utf8(area_.stem()), ending));
    if (!folder_.empty()) {
      const bool is_paged = is_paged_tileset(tilesets_[0].path);
      files = nearest_files(tilesets_[0], is_paged ? Edition::enhanced : Edition::classic, files);
      files.resize(std::min<std::size_t>(files.size(), 1));
    } else if (!takes_all_versions_) {
      std::erase_if(files, [&](const FoundFile& file) {
        const auto is_with_it = [&](const FoundFile& other) { return is_beside(file, other); };
        return std::ranges::none_of(tilesets_, is_with_it) &&
               std::ranges::none_of(weds_, is_with_it);
      });
    }
    return files;
  }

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

  // Unlike a second run of a conversion, a move onto an earlier output would destroy another area.
  Result<void> check_name_is_free(const fs::path& to) {
    if (!folder_.empty() || job_.force || !is_there(to) ||
        outputs_.provenance_of(to) == Provenance::foreign)
      return {};
    return Error(codes::name_taken, {to_utf8(to)}, "a file of another area has this name",
                 "choose another name, or pass --force");
  }

  Result<void> copy(const fs::path& from, fs::path to, std::span<const std::byte> bytes) {
    if (!is_safe_resref(to_utf8(to.stem()))) {
      return Error(
          codes::tileset_name_unfit, {to_utf8(from)},
          concat("its new name ", in_quotes(to_utf8(to.stem())), " has over eight letters"),
          "choose a name of at most six");
    }
    to = FileFinder(&disk_).find(to.parent_path(), to_utf8(to.filename())).value_or(to);
    ASSET_CHECK(check_name_is_free(to));
    const bool is_tileset = equal_in_any_case(to_utf8(to.extension()), ".tis");
    ASSET_CHECK(outputs_.add(to, bytes, {.is_index = is_tileset}));
    renamed_.push_back({from, to});
    return {};
  }

  Result<void> move(const fs::path& from, const fs::path& to, std::span<const std::byte> bytes) {
    remove_original(from);
    return copy(from, to, bytes);
  }

  // A copy of a MOS V2 needs copies of its pages, unless those are the game's own.
  Result<void> move_picture(const FoundFile& file) {
    fs::path to = new_path(file.path, area_);
    ASSET_TRY(Bytes bytes, finder_.files().read(file.path));
    if (folder_.empty() || !is_paged_mos_or_bam(file.path)) return move(file.path, to, bytes);
    to = find_in_any_case(to).value_or(to);
    ASSET_TRY(const SourceOptions source, index_.page_options_for(file, options_));
    const Result<CopiedMos> copied =
        copy_pages_of_mos(file.path, source.for_loader(job_), {to, mos_pages_, outputs_, job_});
    if (copied) {
      for (const fs::path& page : copied->pages) renamed_.push_back({file.path, page});
      return copy(file.path, to, copied->bytes);
    }
    if (copied.error().code() != codes::page_missing) return copied.error();
    job_.log.warning(
        codes::page_missing, {to_utf8(file.path)},
        "it is copied without its pages: " + copied.error().diagnostics().front().cause,
        "name their folder with --pages-in, unless the game has them");
    return copy(file.path, to, bytes);
  }

  // Whether a tileset that keeps its name may need the pages of this one.
  [[nodiscard]] bool may_share_pages(const fs::path& tileset) const {
    const auto first_page = [](const fs::path& path) {
      return infinity::page_name(lower_ascii(to_utf8(path.stem())), 0);
    };
    return std::ranges::any_of(index_.files(), [&](const FoundFile& other) {
      return first_page(other.path) == first_page(tileset) &&
             !shares_a_file({&other, 1}, tilesets_) && is_paged_tileset(other.path);
    });
  }

  // Pages in a folder of their own in the mod stay there. Others go beside the tileset.
  Result<void> move_pages(const FoundFile& tileset, const infinity::Tis& tis,
                          const fs::path& target) {
    const fs::path& path = tileset.path;
    SourceOptions pages_only = options_;
    pages_only.find_wed = false;
    ASSET_TRY(const SourceOptions source, index_.options_for(tileset, pages_only));
    PageFiles pages(target);
    for (const std::int32_t page : pages_named_by(tis)) {
      const std::string name = infinity::page_name(to_utf8(path.stem()), page) + ".PVRZ";
      const auto file = finder_.find(path.parent_path(), source.page_folders, name);
      if (!file) {
        job_.log.error(codes::page_missing, {to_utf8(path)},
                       concat("page ", page, ", ", name, ", is missing"));
        continue;
      }
      ASSET_TRY(const Bytes texture, finder_.files().read(*file));
      const auto is_in_sibling = [&](const FoundFile& listed) {
        return is_same_file(listed.path, *file) && !is_beside(listed, tileset);
      };
      if (folder_.empty() && std::ranges::any_of(index_.named(name), is_in_sibling)) {
        const fs::path to =
            sibling_like(*file, infinity::page_name(to_utf8(target.stem()), page), ".pvrz");
        if (equal_in_any_case(to_utf8(to.filename()), name)) continue;
        ASSET_CHECK(copy(*file, to, texture));
        if (!may_share_pages(path)) remove_original(*file);
      } else {
        ASSET_CHECK(pages.add(page, texture, outputs_, job_));
        renamed_.push_back({*file, pages.path_of(page)});
      }
    }
    pages.warn_of_taken_pages(job_.log);
    pages.retire_previous(outputs_);
    for (const fs::path& page : PageFiles(path).own_pages()) remove_original(page);
    return {};
  }

  Result<void> move_tileset(const FoundFile& tileset) {
    const fs::path& path = tileset.path;
    const fs::path target = new_path(path, area_);
    ASSET_TRY(const Bytes bytes, finder_.files().read(path));
    const Result<infinity::Tis> tis = parse_any_tis(bytes);
    if (!tis) return tis.error().in_file(to_utf8(path));
    if (tis->kind == infinity::TisKind::pvrz) ASSET_CHECK(check_paged_name(target));
    ASSET_CHECK(move_pages(tileset, *tis, target));
    ASSET_CHECK(move(path, target, bytes));
    tile_counts_[renamed_.back().to] = tis->tile_count;
    return {};
  }

  // Returns each WED that may use a tileset, with the name that it starts with if it is renamed
  // too.
  std::vector<std::pair<fs::path, fs::path>> list_weds() {
    std::vector<std::pair<fs::path, fs::path>> weds;
    const auto add = [&](const std::optional<fs::path>& path, const fs::path& model) {
      const auto is_it = [&](const auto& other) {
        // Copies go into one folder, which has room for one version.
        return is_same_file(*path, other.first) ||
               (!folder_.empty() &&
                equal_in_any_case(to_utf8(path->filename()), to_utf8(other.first.filename())));
      };
      if (path && lower_ascii(to_utf8(path->extension())) == ".wed" &&
          std::ranges::none_of(weds, is_it))
        weds.emplace_back(*path, model);
    };
    const fs::path day = options_.wed.value_or(area_);
    add(find(day, ".wed"), day);
    if (has_night_) add(find(day, "N.wed"), day);
    for (const FoundFile& wed : weds_) {
      const bool is_namesake = new_tileset_names_.contains(lower_ascii(to_utf8(wed.path.stem())));
      add(wed.path, is_namesake ? area_ : fs::path());
    }
    std::vector<std::string> names = finder_.files().list(day.parent_path());
    std::ranges::sort(names);
    for (const std::string& name : names) add(day.parent_path() / path_from_utf8(name), {});
    if (!takes_all_versions_ || !folder_.empty() || !options_.find_wed) return weds;
    for (const FoundFile& file : index_.files()) add(file.path, {});
    return weds;
  }

  // A WED of another name may use the tileset too. It keeps its name.
  Result<void> move_weds() {
    if (options_.wed) ASSET_CHECK(finder_.files().read(*options_.wed));
    for (const auto& [path, model] : list_weds()) {
      const bool is_own = !model.empty();
      const Result<infinity::Wed> wed = parse_file(finder_.files(), path, infinity::parse_wed);
      if (!wed && is_own) return wed.error();
      if (!wed) continue;
      ASSET_TRY(Bytes bytes, finder_.files().read(path));
      const bool uses_it = rename_tilesets(*wed, bytes);
      if (uses_it) ASSET_CHECK(check_name_is_new_to(*wed, path));
      if (is_own) {
        ASSET_CHECK(move(path, new_path(path, model), bytes));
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

  [[nodiscard]] Result<void> check_name_is_new_to(const infinity::Wed& wed,
                                                  const fs::path& path) const {
    const auto has_name = [&](const infinity::WedOverlay& overlay) {
      return equal_in_any_case(overlay.tileset, name_) &&
             !new_tileset_names_.contains(lower_ascii(overlay.tileset));
    };
    if (std::ranges::none_of(wed.overlays, has_name)) return {};
    return Error(codes::name_taken, {to_utf8(path)},
                 concat("it uses both this tileset and another named ", name_),
                 "choose another name");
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
  AreaIndex index_;
  PageSeries mos_pages_;
  std::vector<FoundFile> tilesets_;
  std::vector<FoundFile> weds_;  // Those that use them.
  bool takes_all_versions_ = true;
  bool has_night_ = true;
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
