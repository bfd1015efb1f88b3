#include "pipeline/infinity/convert/check_area_bitmaps.hpp"

#include <algorithm>

#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/tileset/area_bitmap.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using FilesByName = std::multimap<std::string, fs::path>;  // In lower case.

FilesByName files_to_pair(const fs::path& input, const SourceOptions& options, Job& job) {
  FilesByName files;
  const auto add = [&](const fs::path& path) {
    files.emplace(lower_ascii(to_utf8(path.filename())), path);
  };
  if (is_folder(input)) {
    for (const FoundFile& file : search_folder(input, {}, job)) add(file.path);
    return files;
  }
  std::string area = to_utf8(input.stem());
  FileFinder finder(&job.inputs);
  const InfinityKind kind = infinity_kind_of(input);
  if (kind == InfinityKind::wed || kind == InfinityKind::tis) {
    for (const AreaBitmap bitmap : area_bitmaps) {
      const std::string name = concat(area, file_ending_of(bitmap));
      if (const auto path = finder.find(input.parent_path(), options.page_folders, name))
        add(*path);
    }
  } else {
    add(input);
    area.resize(area.size() - std::min<std::size_t>(area.size(), 2));
  }
  const auto wed = options.wed ? options.wed : finder.find(input.parent_path(), area + ".wed");
  if (wed) files.emplace(lower_ascii(area) + ".wed", *wed);
  return files;
}

/// A mod may have several versions of an area. The WED beside the bitmap decides, or else one that
/// fits it.
std::optional<Size> cells_for(const fs::path& bitmap, const std::string& area,
                              const FilesByName& files, Job& job) {
  std::vector<Size> sizes;
  for (auto [each, end] = files.equal_range(area + ".wed"); each != end; ++each) {
    const Result<Bytes> bytes = job.inputs.peek(each->second);
    const auto wed = bytes ? infinity::parse_wed(*bytes) : bytes.error();
    if (wed && each->second.parent_path() == bitmap.parent_path()) return wed->base().size;
    if (wed) sizes.push_back(wed->base().size);
  }
  if (sizes.size() > 1) {
    const Result<Bytes> bytes = job.inputs.peek(bitmap);
    const auto image = bytes ? decode_image(*bytes) : bytes.error();
    for (const Size cells : sizes) {
      if (image && is_area_bitmap_size(image->size(), cells)) return cells;
    }
  }
  return sizes.empty() ? std::nullopt : std::optional(sizes.front());
}

}  // namespace

CheckedFiles check_area_bitmaps(const fs::path& input, const SourceOptions& options, Job& job) {
  CheckedFiles checked;
  const FilesByName files = files_to_pair(input, options, job);
  for (const auto& [name, path] : files) {
    for (const AreaBitmap kind : area_bitmaps) {
      const std::string ending = lower_ascii(file_ending_of(kind));
      if (!name.ends_with(ending)) continue;
      const auto cells = cells_for(path, name.substr(0, name.size() - ending.size()), files, job);
      if (!cells) continue;
      Job part(Job::PartOf{job});
      if (const auto read = read_area_bitmap(path, kind, *cells, part); !read)
        read.error().write_to(part.log);
      ++checked.files;
      if (!part.log.verdict()) ++checked.defective;
    }
  }
  return checked;
}

}  // namespace asset
