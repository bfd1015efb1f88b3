#include "pipeline/infinity/convert/area_index.hpp"

#include <algorithm>

#include "core/inflate.hpp"
#include "core/try.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/page_series.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"
#include "pipeline/infinity/unpack/packed_tiles.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::string resref_of(const FoundFile& file) { return lower_ascii(to_utf8(file.path.stem())); }

// Returns the maximum if the header does not say.
std::uint32_t stated_tile_count(const fs::path& tileset) {
  const std::string head = head_of(tileset, 16);
  if (infinity::has_signature(bytes_of(head), "TIS V1  "))
    return ByteReader(bytes_of(head), 8).little<std::uint32_t>();
  return packed_tile_count(bytes_of(head)).value_or(UINT32_MAX);
}

Edition edition_of(const FoundFile& tileset) {
  return edition_named_by(tileset).value_or(is_paged_tileset(tileset.path) ? Edition::enhanced
                                                                           : Edition::classic);
}

template <class Predicate>
std::vector<FoundFile> files_where(std::vector<FoundFile> files, const Predicate& is_kept) {
  std::erase_if(files, std::not_fn(is_kept));
  return files;
}

bool has_path(std::span<const FoundFile> files, const fs::path& path) {
  return std::ranges::find(files, path, &FoundFile::path) != files.end();
}

// Whether `file` lies beside one of these versions, but not beside `tileset`.
bool belongs_to_another(const FoundFile& file, const FoundFile& tileset,
                        std::span<const FoundFile> versions) {
  return !is_beside(file, tileset) &&
         std::ranges::any_of(versions, [&](const auto& other) { return is_beside(file, other); });
}

Error ambiguity_between(const FoundFile& owner, const FoundFile& one, const FoundFile& other) {
  return {codes::pairing_ambiguous,
          {to_utf8(owner.path)},
          concat(to_utf8(one.path), " and ", to_utf8(other.path),
                 " differ, and either could belong to it"),
          equal_in_any_case(to_utf8(owner.path.extension()), ".wed")
              ? "name the tileset in place of the WED, or the right folder with --pages-in"
              : ""};
}

void add_search_folder(const FoundFile& file, SourceOptions& options) {
  if (std::ranges::count(options.page_folders, file.path.parent_path()) == 0)
    options.page_folders.push_back(file.path.parent_path());
}

// Files in `home` keep that spelling of their folder.
void list_area_folders(fs::path folder, const fs::path& home, const std::string& prefix, int depth,
                       std::vector<FoundFile>& files) {
  constexpr int max_depth = 3;
  if (is_same_file(folder / ".", home / ".")) folder = home;
  std::vector<system::FolderEntry> entries;
  if (system::list_folder(folder / ".", entries)) return;
  for (const auto& [name, is_folder] : entries) {
    const fs::path path = folder / path_from_utf8(name);
    if (!is_folder) {
      files.push_back({path, prefix + name});
    } else if (depth < max_depth && !name.starts_with('.') &&
               (depth > 0 || is_area_folder_name(name))) {
      list_area_folders(path, home, prefix + name + '/', depth + 1, files);
    }
  }
}

}  // namespace

bool is_paged_tileset(const fs::path& file) {
  constexpr std::uint32_t record_bytes = 12;
  const std::string head = head_of(file, 16);
  return infinity::has_signature(bytes_of(head), "TIS V1  ") &&
         ByteReader(bytes_of(head), 12).little<std::uint32_t>() == record_bytes;
}

AreaIndex AreaIndex::around(const fs::path& file) {
  const fs::path whole = whole_path(file).parent_path();
  const int levels = is_area_folder_name(to_utf8(whole.filename()))                 ? 1
                     : is_area_folder_name(to_utf8(whole.parent_path().filename())) ? 2
                                                                                    : 0;
  fs::path root = file.parent_path();
  for (int level = 0; level < levels; ++level) root = (root / "..").lexically_normal();
  std::vector<FoundFile> files;
  list_area_folders(root == "." ? "" : root, file.parent_path(), "", 0, files);
  return {std::move(files), [](const fs::path& path) { return Disk().read(path); }};
}

AreaIndex::AreaIndex(std::vector<FoundFile> files, Reader read)
    : files_(std::move(files)), read_(std::move(read)) {
  std::ranges::sort(files_, {}, &FoundFile::relative);
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::string name = lower_ascii(to_utf8(unpacked_path(files_[i].path).filename()));
    by_name_.emplace(name, i);
    if (!name.ends_with(".wed")) continue;
    WedFacts& facts = weds_[files_[i].path];
    const Result<Bytes> bytes = read_(files_[i].path);
    const auto wed = bytes ? infinity::parse_wed(*bytes) : bytes.error();
    if (!wed) continue;
    facts.tileset = lower_ascii(wed->base().tileset);
    weds_by_tileset_.emplace(facts.tileset, i);
    for (const auto& liquid : std::span(wed->overlays).subspan(1))
      facts.liquids.push_back(liquid.tileset);
    ByteWriter layout = ByteWriter().u32(wed->base().size.width);
    const auto add_tile = [&](std::uint16_t tile) {
      layout.u16(tile);
      facts.tiles_needed = std::max(facts.tiles_needed, tile + 1U);
    };
    for (const infinity::WedCell& cell : wed->base().cells) {
      std::ranges::for_each(cell.frames, add_tile);
      if (cell.secondary) add_tile(*cell.secondary);
      layout.u16(cell.frames.size()).u8(cell.overlay_mask);
    }
    facts.layout_crc32 = crc32_of(layout.take());
  }
}

std::vector<FoundFile> AreaIndex::named(std::string_view file_name) const {
  std::vector<FoundFile> found;
  for (auto [each, end] = by_name_.equal_range(lower_ascii(file_name)); each != end; ++each)
    found.push_back(files_[each->second]);
  return found;
}

std::vector<FoundFile> AreaIndex::versions_of(const FoundFile& tileset) const {
  return named(resref_of(tileset) + ".tis");
}

std::vector<FoundFile> AreaIndex::weds_naming(const FoundFile& tileset) const {
  std::vector<FoundFile> found;
  for (auto [each, end] = weds_by_tileset_.equal_range(resref_of(tileset)); each != end; ++each)
    found.push_back(files_[each->second]);
  return found;
}

std::vector<FoundFile> AreaIndex::nearest_weds(const FoundFile& tileset) const {
  const std::string name = resref_of(tileset);
  const std::vector<FoundFile> namesakes = named(name + ".wed");
  // Many WEDs still name the game's tileset that they were made from, and an installer mends that.
  const auto names_no_other = [&](const FoundFile& wed) {
    const std::string& base = weds_.at(wed.path).tileset;
    return base == name || !by_name_.contains(base + ".tis");
  };
  const std::vector<FoundFile> versions = versions_of(tileset);
  const auto is_free = [&](const FoundFile& wed) {
    return !belongs_to_another(wed, tileset, versions);
  };
  const auto fits = [&, count = stated_tile_count(tileset.path)](const FoundFile& wed) {
    return is_beside(wed, tileset) || weds_.at(wed.path).tiles_needed <= count;
  };
  for (const auto& weds :
       {files_where(namesakes, names_no_other), weds_naming(tileset), namesakes}) {
    const std::vector<FoundFile> free = files_where(weds, is_free);
    // A WED that does not fit is taken last, so that the conversion says what is wrong with it.
    for (const auto& choice : {files_where(free, fits), files_where(weds, fits), free}) {
      if (!choice.empty()) return nearest_files(tileset, edition_of(tileset), choice);
    }
  }
  return {};
}

Result<std::vector<FoundFile>> AreaIndex::weds_of(const FoundFile& tileset) const {
  std::vector<FoundFile> weds = nearest_weds(tileset);
  if (weds.empty()) return weds;
  for (const FoundFile& rival : weds) {
    if (resref_of(rival) == resref_of(weds[0]) &&
        weds_.at(rival.path).layout_crc32 != weds_.at(weds[0].path).layout_crc32)
      return ambiguity_between(tileset, weds[0], rival);
  }
  // A WED that is no tileset's layout goes with the versions that are nearest to it.
  const std::vector<FoundFile> versions = versions_of(tileset);
  for (const FoundFile& wed : weds_naming(tileset)) {
    const auto has_it = [&](const FoundFile& other) {
      return has_path(nearest_weds(other), wed.path);
    };
    const auto may_use = [&](const FoundFile& version) {
      const Edition edition = edition_of(version);
      return (is_beside(wed, version) || edition_named_by(wed).value_or(edition) == edition) &&
             weds_.at(wed.path).tiles_needed <= stated_tile_count(version.path);
    };
    if (has_path(weds, wed.path) || std::ranges::any_of(versions, has_it) ||
        std::ranges::any_of(versions_of(wed), has_it))
      continue;
    if (has_path(nearest_files(wed, {}, files_where(versions, may_use)), tileset.path))
      weds.push_back(wed);
  }
  return weds;
}

Result<std::optional<FoundFile>> AreaIndex::add_folder_of(const FoundFile& owner,
                                                          std::optional<Edition> edition,
                                                          std::vector<FoundFile> candidates,
                                                          SourceOptions& options) const {
  const std::vector<FoundFile> nearest = nearest_files(owner, edition, std::move(candidates));
  if (nearest.empty()) return std::optional<FoundFile>();
  if (is_beside(owner, nearest[0])) return std::optional(nearest[0]);
  // The loader takes it from the first folder that has it, such as one that the user named.
  for (const fs::path& folder : options.page_folders) {
    if (const auto path = find_in_any_case(folder / nearest[0].path.filename()))
      return std::optional(FoundFile{*path, nearest[0].relative});
  }
  for (const FoundFile& rival : std::span(nearest).subspan(1)) {
    ASSET_TRY(const Bytes bytes, read_(rival.path));
    if (!holds_already(nearest[0].path, bytes)) return ambiguity_between(owner, nearest[0], rival);
  }
  add_search_folder(nearest[0], options);
  return std::optional(nearest[0]);
}

Result<SourceOptions> AreaIndex::options_for(const FoundFile& tileset,
                                             SourceOptions options) const {
  const std::string name = resref_of(tileset);
  const std::vector<FoundFile> paged_versions = files_where(
      versions_of(tileset), [](const FoundFile& other) { return is_paged_tileset(other.path); });
  const auto is_free = [&](const FoundFile& page) {
    return !belongs_to_another(page, tileset, paged_versions);
  };
  const bool may_have_pages = equal_in_any_case(to_utf8(tileset.path.extension()), ".tis");
  const Result<Bytes> bytes = may_have_pages ? read_(tileset.path) : Bytes();
  if (const auto tis = bytes ? infinity::parse_tis(*bytes) : bytes.error()) {
    for (const std::int32_t page : pages_named_by(*tis)) {
      ASSET_CHECK(add_folder_of(
          tileset, Edition::enhanced,
          files_where(named(infinity::page_name(name, page) + ".pvrz"), is_free), options));
    }
  }
  if (options.wed || options.columns || !options.find_wed) return options;
  ASSET_TRY(const std::vector<FoundFile> weds, weds_of(tileset));
  if (weds.empty()) return options;
  options.wed = weds[0].path;
  for (const FoundFile& other : std::span(weds).subspan(1))
    options.other_weds.push_back(other.path);
  for (const std::string& liquid : weds_.at(weds[0].path).liquids) {
    for (const FoundFile& file : nearest_files(tileset, {}, named(liquid + ".tis")))
      add_search_folder(file, options);
  }
  return options;
}

Result<SourceOptions> AreaIndex::page_options_for(const FoundFile& file,
                                                  SourceOptions options) const {
  for (const std::uint32_t page : mos_pages_named_by(file.path))
    ASSET_CHECK(
        add_folder_of(file, Edition::enhanced, named(mos_page_name(page) + ".pvrz"), options));
  return options;
}

Result<SourceOptions> AreaIndex::area_options_for(const fs::path& given,
                                                  SourceOptions options) const {
  const std::vector<FoundFile> listed =
      files_where(named(to_utf8(unpacked_path(given).filename())),
                  [&](const FoundFile& file) { return is_same_file(file.path, given); });
  if (listed.empty()) return options;
  std::optional<FoundFile> tileset = listed[0];
  if (const auto wed = weds_.find(listed[0].path); wed != weds_.end()) {
    options.wed = given;
    const std::string name = wed->second.tileset + ".tis";
    ASSET_TRY(tileset,
              add_folder_of(listed[0], {},
                            named(by_name_.contains(name) ? name : resref_of(listed[0]) + ".tis"),
                            options));
  }
  if (!tileset) return options;
  ASSET_TRY(options, options_for(*tileset, options));
  options.other_weds.clear();
  if (!options.wed) return options;
  const std::string area = to_utf8(options.wed->stem());
  std::vector<std::string_view> endings{"N.TIS", "N.WED"};
  endings.insert(endings.end(), std::begin(area_file_endings), std::end(area_file_endings));
  for (const std::string_view ending : endings) {
    const std::string name = concat(area, ending);
    ASSET_TRY(const auto file,
              add_folder_of(listed[0], edition_of(*tileset), named(name), options));
    if (!file) continue;
    ASSET_TRY(options,
              ending == "N.TIS" ? options_for(*file, options) : page_options_for(*file, options));
  }
  return options;
}

bool AreaIndex::is_night_name_taken(std::string_view area) const {
  const std::string search_map = concat(area, "NSR");
  return is_safe_resref(search_map) && !named(search_map + ".bmp").empty();
}

}  // namespace asset
