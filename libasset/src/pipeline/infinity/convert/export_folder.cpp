#include "pipeline/infinity/convert/export_folder.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/output/ownership.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"

namespace asset {

namespace {

namespace fs = std::filesystem;

void list_below(const fs::path& folder, int depth, FileReader& files,
                std::vector<fs::path>& found) {
  constexpr int max_depth = 2;
  std::vector<std::string> names = files.list(folder);
  std::ranges::sort(names);
  if (depth > 0 && std::ranges::binary_search(names, export_manifest_name)) return;
  for (const std::string& name : names) {
    const fs::path path = folder / path_from_utf8(name);
    if (name.starts_with('.')) continue;
    if (!is_folder(path)) {
      found.push_back(path);
    } else if (depth < max_depth) {
      list_below(path, depth + 1, files, found);
    }
  }
}

}  // namespace

void account_for_export_folder(const fs::path& manifest, Job& job) {
  const std::vector<std::string> names = job.inputs.list(manifest.parent_path());
  Ownership records(manifest.parent_path());
  records.add_manifest(simple_path(manifest), {});
  records.load_records_for(simple_path(manifest));
  for (const std::string& name : names) {
    const auto path = simple_path(manifest.parent_path() / path_from_utf8(name));
    if (!name.starts_with('.') && !is_folder(path) && !records.other_owner_of(path))
      job.inputs.note_found(path);
  }
}

std::vector<fs::path> list_with_results(const fs::path& folder, FileReader& files) {
  std::vector<fs::path> found;
  list_below(folder, 0, files, found);
  return found;
}

bool is_version_of(std::string_view picture, std::string_view name) {
  const std::string stem = lower_ascii(to_utf8(path_from_utf8(picture).stem()));
  const std::size_t start = lower_ascii(name).find(stem);
  return start != std::string::npos && name.size() > start + stem.size() &&
         !parse_number<int>(name.substr(start + stem.size(), 1));
}

}  // namespace asset
