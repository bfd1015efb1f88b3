#include "pipeline/sprites/pack/write/write_atlas.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/write/encode_pages.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// A manifest that was copied or edited may name files that were never this atlas's. Its own start
// with `NAME.`, `NAME-1.` or `NAME@0.5x.`.
bool is_file_of(std::string_view atlas, std::string_view file) {
  if (!file.starts_with(atlas)) return false;
  file.remove_prefix(atlas.size());
  if (file.starts_with('-'))
    return parse_number<unsigned>(file.substr(1, file.find('.') - 1)).has_value();
  if (file.starts_with('@'))
    return parse_number<double>(file.substr(1, file.find("x.") - 1)).has_value();
  return file.starts_with('.');
}

// Whether a link among the folders between `top` and `file` leads out of `top`.
bool is_reached_by_link(const fs::path& file, const fs::path& top) {
  for (fs::path folder = file.parent_path(); folder.native().size() > top.native().size();
       folder = folder.parent_path()) {
    if (is_there(folder) && !is_same_file(folder / "..", folder.parent_path() / ".")) return true;
  }
  return false;
}

}  // namespace

Result<std::int64_t> add_atlas(PackedAtlas& atlas, const fs::path& manifest, Effort effort,
                               OutputSet& outputs, Job& job) {
  name_pages(atlas.manifest, atlas_name(manifest), PageFormat::png);
  ASSET_TRY(const std::int64_t page_bytes,
            add_pages(atlas, manifest.parent_path(), {.effort = effort}, outputs, job));
  mark_previous_files(manifest, outputs);
  ASSET_CHECK(outputs.add(manifest, bytes_of(format_manifest(atlas.manifest))));
  return page_bytes;
}

void name_pages(Manifest& atlas, std::string_view stem, PageFormat format) {
  for (std::size_t i = 0; i < atlas.pages.size(); ++i)
    atlas.pages[i].image = concat(stem, '-', i, extension_of(format));
}

Result<std::int64_t> add_pages(PackedAtlas& atlas, const fs::path& folder,
                               const PackSettings& settings, OutputSet& outputs, Job& job) {
  ASSET_TRY(const std::vector<PageFile> files, encode_page_files(atlas.pages, settings, job));
  std::int64_t page_bytes = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Page& page = atlas.manifest.pages[i];
    page.crc32 = files[i].crc32;
    page_bytes += std::ssize(files[i].bytes);
    ASSET_CHECK(outputs.add(folder / path_from_utf8(page.image), files[i].bytes));
  }
  return page_bytes;
}

std::vector<fs::path> mark_previous_files(const fs::path& manifest, OutputSet& outputs) {
  std::vector<fs::path> files;
  const std::string atlas = atlas_name(manifest);
  for (const std::string& name : names_in_manifest(manifest)) {
    if (!is_file_of(atlas, name)) continue;
    const fs::path path = manifest.parent_path() / path_from_utf8(name);
    if (is_reached_by_link(path, manifest.parent_path())) continue;
    if (name[atlas.size()] == '@' && name.ends_with(manifest_suffix)) {
      const std::vector<fs::path> of_size = mark_previous_files(path, outputs);
      files.insert(files.end(), of_size.begin(), of_size.end());
    }
    outputs.remove_if_stale(files.emplace_back(path));
  }
  return files;
}

void remove_emptied_folders(std::span<const fs::path> files, const fs::path& top) {
  for (const fs::path& file : files) {
    for (fs::path folder = file.parent_path();
         folder.native().size() > top.native().size() && !system::remove_empty_folder(folder);)
      folder = folder.parent_path();
  }
}

}  // namespace asset
