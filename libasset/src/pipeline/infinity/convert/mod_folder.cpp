#include "pipeline/infinity/convert/mod_folder.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/job/passed_over.hpp"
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

std::vector<FoundFile> search_mod(const fs::path& folder, const fs::path& output, Job& job) {
  const std::string inside = output.empty() ? "" : path_below(folder, output);
  std::vector<FoundFile> files;
  for (FoundFile& file : search_folder(folder, {}, job)) {
    if (file.relative.starts_with(inside + '/')) {
      job.inputs.excuse(file.path);
    } else {
      files.push_back(std::move(file));
    }
  }
  return files;
}

}  // namespace

ModFolder::ModFolder(fs::path folder, const fs::path& output, Job& job)
    : AreaIndex(search_mod(folder, output, job),
                [&job](const fs::path& path) { return job.inputs.peek(path); }),
      folder_(std::move(folder)),
      job_(job) {}

std::vector<FoundFile> ModFolder::files_of(std::initializer_list<InfinityKind> kinds) const {
  constexpr std::array extensions{".tis", ".pvrz", ".wed", ".mos", ".bam", ".png"};
  std::vector<FoundFile> selected;
  for (const FoundFile& file : files()) {
    const std::string extension = lower_ascii(to_utf8(unpacked_path(file.path).extension()));
    for (const InfinityKind kind : kinds) {
      if (extension == extensions[static_cast<std::size_t>(kind)]) selected.push_back(file);
    }
  }
  return selected;
}

void ModFolder::drop_twins(std::vector<FoundFile>& files, bool wants_palette) const {
  const auto is_packed_file = [](const FoundFile& file) {
    return unpacked_path(file.path) != file.path;
  };
  const auto rank = [&](const FoundFile& file) {
    if (is_packed_file(file)) return 1;
    return wants_palette && is_paged_tileset(file.path) ? 0 : 2;
  };
  std::erase_if(files, [&](const FoundFile& file) {
    std::vector<FoundFile> twins = named(to_utf8(unpacked_path(file.path).filename()));
    std::erase_if(twins, [&](const FoundFile& other) { return !is_beside(file, other); });
    return std::ranges::any_of(twins, is_packed_file) &&
           std::ranges::max_element(twins, {}, rank)->path != file.path;
  });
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

std::vector<FoundFile> ModFolder::portable_graphics() const {
  const auto is_area = [&](const std::string& name) {
    return std::ranges::any_of(std::array{".wed", ".tis", ".are", ".mos"},
                               [&](const char* ending) { return !named(name + ending).empty(); });
  };
  std::vector<FoundFile> selected;
  for (const FoundFile& file : files()) {
    if (equal_in_any_case(to_utf8(file.path.extension()), ".plt") ||
        !area_bitmap_noun(file.path, is_area).empty())
      selected.push_back(file);
  }
  return selected;
}

Result<void> ModFolder::add_copy(const fs::path& file, const fs::path& output,
                                 OutputSet& outputs) const {
  const fs::path copy = place_of_copy(file, output);
  ASSET_TRY(const Bytes bytes, job_.inputs.read(file));
  if (job_.inputs.includes(copy) && holds_already(copy, bytes)) return {};
  return outputs.add(copy, bytes);
}

}  // namespace asset
