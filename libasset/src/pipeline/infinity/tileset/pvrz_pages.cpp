#include "pipeline/infinity/tileset/pvrz_pages.hpp"

#include <algorithm>

#include "core/file_log.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {

namespace fs = std::filesystem;
using infinity::page_name;
using infinity::TileRecord;

std::set<std::int32_t> pages_named_by(const infinity::Tis& tis) {
  std::set<std::int32_t> pages;
  for (const TileRecord& record : tis.records) {
    if (record.page >= 0 && record.page <= TileRecord::last_page) pages.insert(record.page);
  }
  return pages;
}

Result<void> check_paged_name(const fs::path& tis) {
  const std::string name = to_utf8(tis.stem());
  const bool is_ascii =
      std::all_of(name.begin(), name.end(), [](char c) { return (c & 0x80) == 0; });
  if (is_ascii && name.size() >= 2 && name.size() <= 7) return {};
  return Error(
      codes::tileset_name_unfit, {to_utf8(tis)},
      is_ascii ? concat("the name ", in_quotes(name), " has ", count_of(std::ssize(name), "letter"),
                        ", but pages are named by all but the second and two digits, in "
                        "eight letters at most")
               : concat("the name ", in_quotes(name), " is not ASCII"));
}

fs::path sibling_like(const fs::path& model, std::string_view stem, std::string_view extension) {
  const std::string own = to_utf8(model.extension());
  return model.parent_path() /
         path_from_utf8(concat(
             stem, own != lower_ascii(own) ? upper_ascii(extension) : lower_ascii(extension)));
}

bool is_safe_resref(std::string_view name) {
  return !name.empty() && name.size() <= infinity::resref_bytes &&
         name.find_first_of("/\\:*?\"<>|") == std::string_view::npos &&
         std::all_of(name.begin(), name.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

PageFiles::PageFiles(fs::path tis) : tis_(std::move(tis)) {
  Disk disk;
  const fs::path folder = tis_.parent_path();
  const std::string stem = to_utf8(tis_.stem());
  std::vector<std::string> names = disk.list(folder);
  if (names.empty()) return;
  FileFinder finder(&disk);
  for (std::int32_t page = 0; page <= TileRecord::last_page; ++page) {
    if (auto path = finder.find(folder, page_name(stem, page) + ".pvrz"))
      present_[page].path = *std::move(path);
  }
  const auto for_pages_of = [&](const fs::path& file, auto mark) {
    const auto owner =
        present_.empty() ? Error(codes::page_missing) : parse_file(disk, file, infinity::parse_tis);
    for (const std::int32_t page : owner ? pages_named_by(*owner) : std::set<std::int32_t>()) {
      if (present_.contains(page)) mark(present_[page]);
    }
  };
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const fs::path file = folder / path_from_utf8(name);
    const std::string other = to_utf8(file.stem());
    if (!lower_ascii(name).ends_with(".tis") ||
        !equal_in_any_case(page_name(other, 0), page_name(stem, 0)))
      continue;
    for_pages_of(file, [&](Present& page) {
      if (is_same_file(file, tis_)) {
        page.ours = true;
      } else {
        page.other_owner = name;
      }
    });
  }
}

fs::path PageFiles::path_of(std::int32_t page) const {
  const auto found = present_.find(page);
  return found != present_.end()
             ? found->second.path
             : sibling_like(tis_, page_name(to_utf8(tis_.stem()), page), ".pvrz");
}

Result<void> PageFiles::add(std::int32_t page, std::span<const std::byte> bytes, OutputSet& outputs,
                            const Job& job) {
  const fs::path path = path_of(page);
  const auto taken = [&](std::string_view owner, std::string remedy) {
    return Error(codes::page_taken, {to_utf8(path)},
                 concat(to_utf8(tis_.filename()), " needs this name for its page ", page,
                        ", but the file is a page of ", owner),
                 std::move(remedy));
  };
  if (const auto rival = outputs.rival_index(path, bytes))
    return taken(to_utf8(rival->filename()), "rename one of the two tilesets");
  const auto found = present_.find(page);
  if (found == present_.end()) return outputs.add(path, bytes, {.is_new = true});
  Present& present = found->second;
  present.changed = !holds_already(path, bytes);
  if (present.changed && !present.other_owner.empty() && !job.force)
    return taken(present.other_owner, "");
  return outputs.add(path, bytes);
}

void PageFiles::warn_of_taken_pages(LogSink& log) const {
  std::map<std::string, std::vector<std::uint32_t>> pages_by_owner;
  for (const auto& [page, present] : present_) {
    if (present.changed && !present.other_owner.empty())
      pages_by_owner[present.other_owner].push_back(page);
  }
  for (const auto& [owner, pages] : pages_by_owner) {
    log.warning(codes::page_taken, {to_utf8(tis_)},
                concat(owner, " loses its ", list_of("page", pages), " to this tileset"),
                "rename or remove that tileset");
  }
}

std::vector<fs::path> PageFiles::own_pages() const {
  std::vector<fs::path> pages;
  for (const auto& [page, present] : present_) {
    if (present.ours && present.other_owner.empty()) pages.push_back(present.path);
  }
  return pages;
}

void PageFiles::retire_previous(OutputSet& outputs) const {
  for (const fs::path& page : own_pages()) {
    outputs.presume(page, Provenance::unverified);
    outputs.remove_if_stale(page);
  }
}

}  // namespace asset
