#include "pipeline/sprites/pack/load/list_sources.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "pipeline/base/read/codes.hpp"
#include "pipeline/base/read/folder_search.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "pipeline/sprites/import/nine_patch.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> atlas_files_among(const std::vector<FoundFile>& files) {
  std::set<fs::path> outputs;
  for (const FoundFile& file : files) {
    if (!file.relative.ends_with(manifest_suffix)) continue;
    outputs.insert(file.path);
    for (ListedFile& page : files_named_by(file.path)) outputs.insert(std::move(page.path));
  }
  return outputs;
}

SourceFile named(const fs::path& path, const std::string& name, std::size_t input,
                 const SourceSettings& settings) {
  const bool is_manifest = name.ends_with(manifest_suffix) && name != manifest_suffix;
  const std::string extension =
      is_manifest ? std::string(manifest_suffix) : to_utf8(path.extension());
  const bool has_guides = sprite_import::is_nine_patch_file(path);
  const std::size_t length = name.size() - extension.size() - (has_guides ? 2 : 0);
  return {path, input, settings.prefix + name.substr(0, length),
          settings.keep_extension ? extension : "", has_guides};
}

// The nine-patch is made from the plain picture of its name, and takes its place.
void drop_plain_twins(std::vector<SourceFile>& sources, Job& job) {
  std::set<std::pair<fs::path, std::string>> patches;
  for (const SourceFile& source : sources) {
    if (source.is_nine_patch) patches.emplace(source.path.parent_path(), source.stem);
  }
  if (patches.empty()) return;
  std::erase_if(sources, [&](const SourceFile& source) {
    if (source.is_nine_patch || lower_ascii(to_utf8(source.path.extension())) != ".png" ||
        !patches.contains({source.path.parent_path(), source.stem}))
      return false;
    job.log.note("passed over " + to_utf8(source.path) + ", since there is a .9.png of its name");
    job.inputs.excuse(source.path);
    return true;
  });
}

// Patterns in lower case also match `.PNG`.
bool is_included(const std::string& relative, std::span<const std::string> patterns) {
  return patterns.empty() || is_excluded(relative, patterns) ||
         is_excluded(lower_ascii(relative), patterns);
}

// Art that was saved over a page of another atlas is neither a page nor safe to take as a sprite.
bool is_overwritten_page(const fs::path& path, const fs::path& own_manifest, Ownership& records) {
  if (!has_art_extension(to_utf8(path.filename()))) return false;
  const auto owner = records.other_owner_of(simple_path(path));
  return owner && !is_same_file(*owner, own_manifest) &&
         records.compare_with_checksums(simple_path(path)) == Provenance::edited;
}

void list_folder(const PackRecipe& recipe, std::size_t index, Job& job,
                 std::vector<SourceFile>& sources) {
  const PackInput& input = recipe.inputs[index];
  std::vector<FoundFile> excluded;
  const std::vector<FoundFile> files =
      search_folder(input.path, input.settings.exclude, job, &excluded);
  std::set<fs::path> outputs = atlas_files_among(files);
  outputs.merge(atlas_files_among(excluded));
  Ownership records(input.path);
  const std::string folder_name =
      input.name.value_or("").empty() || input.name == no_file_name ? "" : *input.name + '/';
  for (const FoundFile& file : files) {
    records.load_records_for(simple_path(file.path));
    if (outputs.contains(file.path)) {
      if (!is_overwritten_page(file.path, recipe.manifest, records)) job.inputs.excuse(file.path);
    } else if (!is_included(file.relative, input.settings.include)) {
      job.inputs.excuse(file.path);
    } else if (recipe.is_for_preview && records.is_preview(simple_path(file.path))) {
      job.log.note("passed over " + to_utf8(file.path) + ", which assetview wrote");
      job.inputs.excuse(file.path);
    } else if (has_art_extension(file.relative)) {
      const std::size_t start = input.settings.flatten ? file.relative.rfind('/') + 1 : 0;
      sources.push_back(
          named(file.path, folder_name + file.relative.substr(start), index, input.settings));
    }
  }
}

}  // namespace

std::vector<SourceFile> list_sources(const PackRecipe& recipe, Job& job) {
  std::vector<SourceFile> sources;
  for (std::size_t index = 0; index < recipe.inputs.size(); ++index) {
    const PackInput& input = recipe.inputs[index];
    const std::string file_name = to_utf8(input.path.filename());
    if (is_folder(input.path)) {
      list_folder(recipe, index, job, sources);
    } else if (input.name && input.name != no_file_name) {
      sources.push_back({input.path, index, input.settings.prefix + *input.name, "",
                         sprite_import::is_nine_patch_file(input.path)});
    } else if (!is_excluded(file_name, input.settings.exclude)) {
      sources.push_back(named(input.path, file_name, index, input.settings));
    }
  }
  drop_plain_twins(sources, job);
  std::erase_if(sources, [&](const SourceFile& source) {
    const bool is_text = is_utf8(source.stem + source.extension);
    if (!is_text)
      job.log.error(codes::name_not_utf8, {to_utf8(source.path)},
                    "a manifest cannot hold this name, which is not UTF-8");
    return !is_text;
  });
  return sources;
}

}  // namespace asset
