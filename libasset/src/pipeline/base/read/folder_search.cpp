#include "pipeline/base/read/folder_search.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/base/read/codes.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/base/read/unicode.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

class FolderSearch {
 public:
  FolderSearch(std::span<const std::string> exclude, Job& job) : exclude_(exclude), job_(job) {}

  void enter(const fs::path& folder, const std::string& prefix) {
    if (!may_enter(folder)) return;
    job_.inputs.note_searched(folder);
    above_.push_back(folder);
    for (const Entry& entry : list(folder)) {
      std::string relative = prefix + entry.name;
      fs::path path = folder / path_from_utf8(entry.name);
      if (is_excluded(relative, exclude_)) {
        excluded.push_back({std::move(path), std::move(relative)});
      } else if (entry.is_folder) {
        enter(path, relative + '/');
      } else {
        job_.inputs.note_found(path);
        found.push_back({std::move(path), std::move(relative)});
      }
    }
    above_.pop_back();
  }

  std::vector<FoundFile> found;
  std::vector<FoundFile> excluded;

 private:
  using Entry = system::FolderEntry;

  bool may_enter(const fs::path& folder) {
    if (std::ssize(above_) >= limits::nesting) {
      job_.log.error(codes::over_limit, {to_utf8(folder)},
                     concat("folders are nested deeper than the limit of ", limits::nesting));
      return false;
    }
    for (const fs::path& ancestor : above_) {
      if (is_same_file(ancestor, folder)) {
        job_.log.warning(codes::folder_loop, {to_utf8(folder)},
                         concat("this leads back to ", to_utf8(ancestor), ", and is passed over"));
        return false;
      }
    }
    return true;
  }

  std::vector<Entry> list(const fs::path& folder) {
    std::vector<Entry> entries;
    if (const auto failure = system::list_folder(folder, entries)) {
      job_.log.error(codes::read_refused, {to_utf8(folder)},
                     "cannot list it: " + failure.message());
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.name.starts_with('.'); });
    std::sort(entries.begin(), entries.end(),
              [](const Entry& a, const Entry& b) { return a.name < b.name; });
    return entries;
  }

  std::span<const std::string> exclude_;
  Job& job_;
  std::vector<fs::path> above_;
};

}  // namespace

std::vector<FoundFile> search_folder(const fs::path& folder, std::span<const std::string> exclude,
                                     Job& job, std::vector<FoundFile>* excluded) {
  FolderSearch search(exclude, job);
  search.enter(folder, "");
  if (excluded != nullptr) *excluded = std::move(search.excluded);
  return std::move(search.found);
}

bool is_excluded(std::string_view relative, std::span<const std::string> patterns) {
  const std::string_view last_name = relative.substr(relative.rfind('/') + 1);
  return std::any_of(patterns.begin(), patterns.end(), [&](std::string_view pattern) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    const bool is_path = pattern.find('/') != std::string_view::npos;
    if (pattern.starts_with("./")) pattern.remove_prefix(2);
    if (pattern.starts_with('/')) pattern.remove_prefix(1);
    return glob_matches(to_nfc(pattern), to_nfc(is_path ? relative : last_name));
  });
}

}  // namespace asset
