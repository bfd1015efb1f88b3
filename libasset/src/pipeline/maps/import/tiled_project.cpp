#include "pipeline/maps/import/tiled_project.hpp"

#include <algorithm>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

// Not through the job, since a build must not depend on all folders above a map.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const std::string& name : Disk().list(folder)) {
    if (!name.starts_with('.') || name == ".tiled-project")
      entries.push_back(folder / path_from_utf8(name));
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> projects_in(const fs::path& folder) {
  std::vector<fs::path> entries = entries_of(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    return !lower_ascii(to_utf8(entry)).ends_with(".tiled-project") || is_folder(entry);
  });
  return entries;
}

// The map's own folder comes first. They are spelt from the map's path, as its tilesets are.
std::vector<fs::path> folders_above(const fs::path& map) {
  std::vector<fs::path> folders{map.parent_path()};
  for (fs::path whole = whole_path(map).parent_path();
       whole.has_relative_path() && !is_there(whole / ".git"); whole = whole.parent_path())
    folders.push_back(normal_path(folders.back() / ".."));
  for (fs::path& folder : folders) {
    if (folder == ".") folder.clear();
  }
  return folders;
}

std::vector<fs::path> projects_that_list(const std::vector<fs::path>& projects,
                                         const fs::path& map) {
  std::vector<fs::path> found;
  for (const fs::path& path : projects) {
    const Result<Bytes> bytes = Disk().read(path);
    const auto project = bytes ? TiledProject::parse(path, *bytes) : bytes.error();
    if (project && project->lists(map)) found.push_back(path);
  }
  return found;
}

std::vector<fs::path> nearest_projects(const fs::path& map) {
  constexpr std::size_t max_levels_to_sibling = 4;
  constexpr std::size_t max_siblings = 64;
  const std::vector<fs::path> folders = folders_above(map);
  for (const fs::path& folder : folders) {
    std::vector<fs::path> projects = projects_in(folder);
    if (projects.empty()) continue;
    std::vector<fs::path> listing = projects_that_list(projects, map);
    return listing.empty() ? projects : listing;
  }
  for (std::size_t i = 0; i < std::min(folders.size(), max_levels_to_sibling); ++i) {
    std::vector<fs::path> siblings = entries_of(folders[i]);
    std::erase_if(siblings, [](const fs::path& entry) { return !is_folder(entry); });
    if (siblings.size() > max_siblings) break;
    for (const fs::path& sibling : siblings) {
      std::vector<fs::path> listing = projects_that_list(projects_in(sibling), map);
      if (!listing.empty()) return listing;
    }
  }
  return {};
}

}  // namespace

Result<TiledProject> TiledProject::parse(const fs::path& path, std::span<const std::byte> bytes) {
  TiledProject project;
  ASSET_TRY(project.file_, parse_tiled_project(path, bytes));
  const std::vector<XmlElement>& children = project.file_.root.children;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const std::string* name = children[i].attribute("name");
    if (children[i].name != "class" || name == nullptr) continue;
    for (const XmlElement& use : children[i].children) {
      if (use.name == "use") project.classes_.emplace(std::pair(*name, use.text), i);
    }
  }
  return project;
}

std::optional<XmlValue> TiledProject::find_class(const std::string& name, const std::string& use,
                                                 LogSink& log) const {
  const auto found = classes_.find({name, use});
  if (found == classes_.end()) return std::nullopt;
  return XmlValue(file_.root.children[found->second], file_.name, log);
}

bool TiledProject::lists(const fs::path& file) const {
  const fs::path own_folder = path_from_utf8(file_.name).parent_path();
  return std::ranges::any_of(file_.root.children, [&](const XmlElement& child) {
    return child.name == "folder" &&
           !relative_below(whole_path(own_folder / path_from_utf8(child.text)), whole_path(file))
                .empty();
  });
}

Result<std::optional<TiledProject>> find_tiled_project(const fs::path& map, Job& job) {
  const std::vector<fs::path> paths = nearest_projects(map);
  if (paths.empty()) return std::optional<TiledProject>();
  if (paths.size() > 1) {
    job.log.warning(codes::project_ambiguous, {to_utf8(map)},
                    concat("the classes come from ", to_utf8(paths[0]), ", but ", to_utf8(paths[1]),
                           " may be the map's project too"));
  }
  job.log.note("the classes come from " + to_utf8(paths[0]));
  ASSET_TRY(const Bytes bytes, job.inputs.read(paths[0]));
  ASSET_TRY(TiledProject project, TiledProject::parse(paths[0], bytes));
  return std::optional(std::move(project));
}

}  // namespace asset
