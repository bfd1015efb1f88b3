#include "pipeline/sprites/pack/convert_project.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view recipe_suffix = ".pack.json";

// A `pack.json` has no name but its folder's.
fs::path default_recipe_path(const fs::path& project) {
  if (!is_folder(project) && project.filename() != "pack.json")
    return fs::path(project).replace_extension() += recipe_suffix;
  const fs::path folder = project_folder(project) / ".";
  return normal_path(folder / ".." / (whole_path(folder).filename() += recipe_suffix));
}

}  // namespace

Result<std::vector<fs::path>> convert_project(const fs::path& project,
                                              const std::optional<fs::path>& output,
                                              ProjectOptions options, Job& job) {
  if (!is_project(project, options, job)) {
    if (!is_folder(project)) ASSET_CHECK(job.inputs.read(project));
    return Error(codes::wrong_kind, {to_utf8(project)},
                 "this is not a .tps, a .tpproj, or a pack.json of libGDX");
  }
  fs::path first = output.value_or(default_recipe_path(project));
  if (!first.has_filename() || is_folder(first)) first /= default_recipe_path(project).filename();
  if (lower_ascii(to_utf8(first.extension())) != ".json") first += recipe_suffix;
  options.recipe_folder = first.parent_path();
  ASSET_TRY(const std::vector<ProjectAtlas> atlases, read_project(project, options, job));

  std::string stem = to_utf8(first.filename());
  stem.resize(stem.size() - (stem.ends_with(recipe_suffix) ? recipe_suffix : ".json").size());
  std::vector<std::string> names = distinct_names(atlases);
  std::vector<fs::path> paths;
  OutputSet outputs(first, job);
  for (std::size_t i = 0; i < atlases.size(); ++i) {
    std::ranges::replace(names[i], '/', '-');
    paths.push_back(atlases.size() == 1
                        ? first
                        : first.parent_path() /
                              path_from_utf8(concat(stem, '-', names[i], recipe_suffix)));
    ASSET_CHECK(outputs.add(paths.back(), bytes_of(atlases[i].recipe)));
  }
  ASSET_CHECK(outputs.commit());
  return paths;
}

}  // namespace asset
