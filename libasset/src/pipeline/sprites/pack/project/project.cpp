#include "pipeline/sprites/pack/project/project.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/project/readers.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

using ProjectReader = Result<ProjectAtlases> (*)(const fs::path&, const ProjectOptions&, Job&);

ProjectReader reader_by_extension(const fs::path& path) {
  const std::string extension = lower_ascii(to_utf8(path.extension()));
  if (is_folder(path)) return nullptr;
  if (extension == ".tps") return read_tps;
  return extension == ".tpproj" ? read_tpproj : nullptr;
}

}  // namespace

bool is_project(const fs::path& path, const ProjectOptions& options, Job& job) {
  return reader_by_extension(path) != nullptr || has_pack_json(path, options, job);
}

fs::path project_folder(const fs::path& project) {
  return is_folder(project) ? project : project.parent_path();
}

Result<ProjectAtlases> read_project(const fs::path& path, ProjectOptions options, Job& job) {
  if (!options.recipe_folder) options.recipe_folder = project_folder(path);
  const ProjectReader reader = reader_by_extension(path);
  Job part(Job::PartOf{job});
  Result<ProjectAtlases> atlases =
      (reader != nullptr ? reader : read_pack_json)(path, options, part);
  if (!atlases) return atlases.error().in_file(to_utf8(path));
  ASSET_CHECK(part.log.verdict());
  return atlases;
}

std::vector<std::string> distinct_names(std::span<const ProjectAtlas> atlases) {
  std::vector<std::string> names;
  for (fs::path folder = whole_path(atlases.front().output).parent_path();;
       folder = folder.parent_path()) {
    names.clear();
    for (const ProjectAtlas& atlas : atlases)
      names.push_back(relative_below(folder, whole_path(atlas.output)));
    if (std::ranges::none_of(names, &std::string::empty)) return names;
    if (!folder.has_relative_path()) break;
  }
  // They are on several drives.
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = to_utf8(atlases[i].output.filename());
  return names;
}

}  // namespace asset
