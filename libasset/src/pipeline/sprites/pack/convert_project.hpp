#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "pipeline/sprites/pack/project/project.hpp"

namespace asset {

/// All of `atlaspack recipe`: writes the recipe of each of a project's atlases, and returns their
/// paths. Without `output`, they go beside the project.
[[nodiscard]] Result<std::vector<std::filesystem::path>> convert_project(
    const std::filesystem::path& project, const std::optional<std::filesystem::path>& output,
    ProjectOptions options, Job& job);

}  // namespace asset
