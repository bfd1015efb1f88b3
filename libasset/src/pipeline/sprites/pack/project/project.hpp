#pragma once

// Other packers' project files. Each is translated to the text of a recipe, so a project can say
// nothing that a recipe cannot. Nothing here writes a file.

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "pipeline/base/job/job.hpp"

namespace asset {

struct ProjectOptions {
  /// The recipe's paths start here. If empty, they start at `project_folder`.
  std::optional<std::filesystem::path> recipe_folder{};
  /// The value of `--export`, which replaces the project's data format.
  std::optional<std::string> exports{};
  std::set<std::string_view> given_keys{};  ///< Of the settings that flags override.
  /// `DIR/NAME` for a `pack.json`, which has no name of its own to add its scales' suffixes to.
  std::optional<std::filesystem::path> output{};
};

/// One pack of a project, at one scale.
struct ProjectAtlas {
  std::string recipe;
  std::filesystem::path output;  ///< `DIR/NAME`.
  /// The project names a folder of another computer, so the recipe has no `output`.
  bool output_is_unreachable = false;
  bool follows_given_output = false;  ///< `output` comes from `ProjectOptions::output`.
};

/// Whether `path` is a `.tps`, a `.tpproj`, libGDX's `pack.json`, or a folder that has one.
[[nodiscard]] bool is_project(const std::filesystem::path& path, const ProjectOptions& options,
                              Job& job);

[[nodiscard]] std::filesystem::path project_folder(const std::filesystem::path& project);

/// Requires `is_project`. Logs each setting that is not followed. The result is never empty.
[[nodiscard]] Result<std::vector<ProjectAtlas>> read_project(const std::filesystem::path& path,
                                                             ProjectOptions options, Job& job);

/// Returns each atlas's output from the deepest folder that holds them all, with `/`.
[[nodiscard]] std::vector<std::string> distinct_names(std::span<const ProjectAtlas> atlases);

}  // namespace asset
