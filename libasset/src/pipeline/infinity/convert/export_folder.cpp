#include "pipeline/infinity/convert/export_folder.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/output/ownership.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {

std::vector<std::string> list_export_folder(const std::filesystem::path& manifest, Job& job) {
  std::vector<std::string> names = job.inputs.list(manifest.parent_path());
  std::sort(names.begin(), names.end());
  Ownership records(manifest.parent_path());
  records.add_manifest(simple_path(manifest), {});
  records.load_records_for(simple_path(manifest));
  for (const std::string& name : names) {
    const auto path = simple_path(manifest.parent_path() / path_from_utf8(name));
    if (!name.starts_with('.') && !is_folder(path) && !records.other_owner_of(path))
      job.inputs.note_found(path);
  }
  return names;
}

bool is_version_of(std::string_view picture, std::string_view name) {
  const std::string stem = lower_ascii(to_utf8(path_from_utf8(picture).stem()));
  return lower_ascii(name).starts_with(stem) && name.size() > stem.size() &&
         !parse_number<int>(name.substr(stem.size(), 1)) && has_art_extension(name);
}

}  // namespace asset
