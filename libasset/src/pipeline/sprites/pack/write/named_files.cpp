#include "pipeline/sprites/pack/write/named_files.hpp"

#include <algorithm>

#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/exporters.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

// The pattern keeps its own spelling of a format's extension. `tag` goes before that.
std::vector<PageFile> files_of_page(const PackSettings& settings, std::string_view stem,
                                    std::size_t page, std::string_view tag = {}) {
  if (settings.page_file.empty()) return name_page_files(concat(stem, '-', page, tag), settings);
  const std::string name = fill_file_pattern(settings.page_file, stem, page);
  const std::string lower = lower_ascii(name);
  const bool has_extension = has_art_extension(lower) || lower.ends_with(".ktx2");
  const std::string bare = has_extension ? name.substr(0, name.rfind('.')) : name;
  std::vector<PageFile> files = name_page_files(concat(bare, tag), settings);
  if (!tag.empty()) return files;
  for (PageFile& file : files) {
    const bool is_only_ktx2 = files.size() == 1 && find_block_format(file.format);
    if (lower == lower_ascii(file.image) || (file.format == "jpg" && lower.ends_with(".jpeg")) ||
        (is_only_ktx2 && lower.ends_with(".ktx2")))
      file.image = name;
  }
  return files;
}

const Exporter* named_exporter(const PackSettings& settings) {
  const auto found = std::ranges::find_if(
      settings.exports, [](const Exporter* each) { return each->data_files != DataFiles::fixed; });
  return found != settings.exports.end() ? *found : nullptr;
}

bool has_data_file_per_page(const PackSettings& settings) {
  const Exporter* exporter = named_exporter(settings);
  return !settings.data_file.empty() && exporter != nullptr &&
         exporter->data_files == DataFiles::one_per_page;
}

fs::path data_file_path(const fs::path& folder, const PackSettings& settings, std::string_view stem,
                        std::size_t page) {
  return folder / path_from_utf8(fill_file_pattern(settings.data_file, stem, page));
}

void keep_page_count(PackedAtlas& atlas, const fs::path& folder, std::string_view stem,
                     const PackSettings& settings, LogSink& log) {
  const auto data_file = [&](std::size_t page) {
    return data_file_path(folder, settings, stem, page);
  };
  std::size_t old_count = 0;
  while (is_there(data_file(old_count))) ++old_count;
  if (old_count != 0 && old_count < atlas.pages.size()) {
    log.warning(codes::page_count_changed, {to_utf8(data_file(old_count))},
                concat("the atlas now has ", atlas.pages.size(), " pages, and had ", old_count),
                "have the game load this file too");
  }
  while (atlas.pages.size() < old_count) {
    log.warning(codes::page_count_changed, {to_utf8(data_file(atlas.pages.size()))},
                "the frames fit fewer pages, so this one is now empty",
                "delete it once the game no longer loads it");
    const std::int32_t side = std::max(mixed_side(settings), 4);  // Whole blocks at every level.
    const Size size{side, side};
    atlas.manifest.pages.push_back({.size = size});
    atlas.pages.push_back(
        {size, [](std::int32_t, std::span<Rgba> rows) { std::ranges::fill(rows, Rgba{}); }});
    for (auto& companion : atlas.companions) companion.second.push_back(atlas.pages.back());
  }
}

}  // namespace

Result<void> name_pages(PackedAtlas& atlas, const fs::path& folder, std::string_view stem,
                        const PackSettings& settings, LogSink& log) {
  const bool can_number_pages = settings.page_file.empty() || numbers_pages(settings.page_file);
  const bool can_number_data =
      !has_data_file_per_page(settings) || numbers_pages(settings.data_file);
  if (atlas.pages.size() > 1 && (!can_number_pages || !can_number_data)) {
    const std::string name = can_number_pages ? fill_file_pattern(settings.data_file, stem, 0)
                                              : files_of_page(settings, stem, 0).front().image;
    return Error(codes::settings_conflict, {to_utf8(folder / path_from_utf8(name))},
                 concat("the sprites need ", atlas.pages.size(), " pages of at most ",
                        settings.max_size, " px, but this name has no number"),
                 "raise --max-size, or put {n} in the name");
  }
  if (has_data_file_per_page(settings) && can_number_pages && can_number_data)
    keep_page_count(atlas, folder, stem, settings, log);
  for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
    atlas.manifest.pages[page].files = files_of_page(settings, stem, page);
    atlas.manifest.pages[page].mipmaps = settings.mipmaps;
    for (const auto& [name, images] : atlas.companions) {
      // As in TexturePacker, a named page's map has the suffix that the sprites' maps have.
      const auto suffix = settings.companions.find(name);
      const bool has_suffix = !settings.page_file.empty() && suffix != settings.companions.end();
      atlas.manifest.pages[page].companions.push_back(
          {name, files_of_page(settings, stem, page, has_suffix ? suffix->second : '.' + name)});
    }
  }
  return {};
}

void take_over_old_files(const Manifest& atlas, const fs::path& manifest,
                         const PackSettings& settings, bool is_redirected, OutputSet& outputs) {
  if (settings.data_file.empty()) return;
  const fs::path folder = manifest.parent_path();
  const std::string stem = atlas_name(manifest);
  const auto take_over = [&](const fs::path& path) {
    outputs.presume(path, Provenance::unverified);
  };
  const bool is_per_page = has_data_file_per_page(settings);
  std::string old_text;
  for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
    const fs::path data = data_file_path(folder, settings, stem, is_per_page ? page : 0);
    if (is_per_page || page == 0) {
      const Result<Bytes> bytes = Disk().read(data);
      old_text = bytes ? decode_text(*bytes) : "";
    }
    std::vector<PageFile> files = atlas.pages[page].files;
    for (const auto& [name, maps] : atlas.pages[page].companions)
      files.insert(files.end(), maps.begin(), maps.end());
    for (const PageFile& file : files) {
      if (is_redirected && old_text.find(file.image) == std::string::npos) continue;
      take_over(data);
      take_over(folder / path_from_utf8(file.image));
    }
  }
  if (is_per_page || !numbers_pages(settings.page_file)) return;
  // The pages that only the old data file needed.
  for (std::size_t page = atlas.pages.size();; ++page) {
    const std::vector<PageFile> files = files_of_page(settings, stem, page);
    const auto named = std::ranges::find_if(files, [&](const PageFile& file) {
      return old_text.find(file.image) != std::string::npos;
    });
    if (named == files.end()) return;
    take_over(folder / path_from_utf8(named->image));
    outputs.remove_if_stale(folder / path_from_utf8(named->image));
  }
}

}  // namespace asset
