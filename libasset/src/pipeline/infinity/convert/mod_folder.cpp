#include "pipeline/infinity/convert/mod_folder.hpp"

#include <algorithm>
#include <set>

#include "core/file_log.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/mos_bam/page_series.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::string lower_stem(const fs::path& file) { return lower_ascii(to_utf8(file.stem())); }

// Empty when `inner` is not below `folder`.
std::string path_below(const fs::path& folder, const fs::path& inner) {
  const fs::path whole = whole_path(inner);
  for (fs::path above = whole; above.has_relative_path();) {
    above = above.parent_path();
    if (is_same_file(above, folder)) return to_utf8(whole.lexically_relative(above));
  }
  return {};
}

}  // namespace

ModFolder::ModFolder(fs::path folder, const fs::path& output, Job& job)
    : folder_(std::move(folder)), job_(job) {
  const std::string inside = output.empty() ? "" : path_below(folder_, output);
  for (FoundFile& file : search_folder(folder_, {}, job)) {
    if (file.relative.starts_with(inside + '/')) {
      job.inputs.excuse(file.path);
    } else {
      by_lower_case_name_.emplace(lower_ascii(to_utf8(file.path.filename())), std::move(file));
    }
  }
  for (const FoundFile& file : files_of(InfinityKind::wed)) {
    const Result<Bytes> bytes = job.inputs.peek(file.path);
    const auto wed = bytes ? infinity::parse_wed(*bytes) : bytes.error();
    if (wed) weds_by_tileset_.emplace(lower_ascii(wed->base().tileset), file.path);
  }
}

std::vector<FoundFile> ModFolder::files_of(std::initializer_list<InfinityKind> kinds) const {
  constexpr std::array extensions{".tis", ".pvrz", ".wed", ".mos", ".bam", ".png"};
  std::vector<FoundFile> files;
  for (const auto& [name, file] : by_lower_case_name_) {
    for (const InfinityKind kind : kinds) {
      if (name.ends_with(extensions[static_cast<std::size_t>(kind)])) files.push_back(file);
    }
  }
  std::sort(files.begin(), files.end(),
            [](const FoundFile& a, const FoundFile& b) { return a.relative < b.relative; });
  return files;
}

std::vector<FoundFile> ModFolder::lone_textures() const {
  std::set<std::string> pages;
  for (const FoundFile& tis : files_of(InfinityKind::tis)) {
    for (std::int32_t page = 0; page <= infinity::TileRecord::last_page; ++page)
      pages.insert(infinity::page_name(lower_stem(tis.path), page));
  }
  for (const FoundFile& file : files_of({InfinityKind::mos, InfinityKind::bam})) {
    for (const std::uint32_t page : mos_pages_named_by(file.path))
      pages.insert(lower_ascii(mos_page_name(page)));
  }
  std::vector<FoundFile> files = files_of(InfinityKind::pvrz);
  std::erase_if(files,
                [&](const FoundFile& file) { return pages.contains(lower_stem(file.path)); });
  return files;
}

std::vector<FoundFile> ModFolder::area_pictures() const {
  std::vector<FoundFile> files = files_of(InfinityKind::picture);
  std::erase_if(files, [](const FoundFile& file) {
    const std::string stem = lower_stem(file.path);
    return stem.ends_with("-extra") || stem.ends_with(".bam");
  });
  return files;
}

std::vector<fs::path> ModFolder::named(const std::string& lower_case_name) const {
  std::vector<fs::path> paths;
  for (auto [each, end] = by_lower_case_name_.equal_range(lower_case_name); each != end; ++each)
    paths.push_back(each->second.path);
  return paths;
}

SourceOptions ModFolder::options_for(const fs::path& tis, SourceOptions options) const {
  const std::string stem = lower_stem(tis);
  const std::vector<fs::path> versions = named(stem + ".tis");
  const auto is_beside = [&](const fs::path& file) {
    return file.parent_path() == tis.parent_path();
  };
  const auto is_of_another = [&](const fs::path& file) {
    return !is_beside(file) &&
           std::any_of(versions.begin(), versions.end(), [&](const fs::path& other) {
             return other.parent_path() == file.parent_path();
           });
  };
  for (std::int32_t page = 0; page <= infinity::TileRecord::last_page; ++page) {
    for (const fs::path& file : named(infinity::page_name(stem, page) + ".pvrz")) {
      auto& folders = options.page_folders;
      if (!is_of_another(file) &&
          std::count(folders.begin(), folders.end(), file.parent_path()) == 0)
        folders.push_back(file.parent_path());
    }
  }
  std::vector<fs::path> naming_it;
  for (auto [each, end] = weds_by_tileset_.equal_range(stem); each != end; ++each)
    naming_it.push_back(each->second);
  for (std::vector<fs::path> weds : {named(stem + ".wed"), naming_it}) {
    if (options.wed || options.columns || !options.find_wed) break;
    std::erase_if(weds, is_of_another);
    if (std::any_of(weds.begin(), weds.end(), is_beside))
      std::erase_if(weds, std::not_fn(is_beside));
    if (weds.size() == 1) options.wed = weds.front();
  }
  return options;
}

SourceOptions ModFolder::page_options_for(const fs::path& file, SourceOptions options) const {
  for (const std::uint32_t page : mos_pages_named_by(file)) {
    const std::vector<fs::path> found = named(lower_ascii(mos_page_name(page)) + ".pvrz");
    if (found.size() == 1) options.page_folders.push_back(found[0].parent_path());
  }
  return options;
}

Result<void> ModFolder::add_copy(const fs::path& file, const fs::path& output,
                                 OutputSet& outputs) const {
  const fs::path copy = place_of_copy(file, output);
  ASSET_TRY(const Bytes bytes, job_.inputs.read(file));
  if (job_.inputs.includes(copy) && holds_already(copy, bytes)) return {};
  return outputs.add(copy, bytes);
}

}  // namespace asset
