#pragma once

// What the folders of exported tilesets and BAMs have in common.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/job/job.hpp"

namespace asset {

/// The job must account for each file in the folder of `manifest`, except those of another export.
void account_for_export_folder(const std::filesystem::path& manifest, Job& job);

/// Lists the files in `folder` and in two levels of subfolders, where upscalers put their results.
/// Leaves out the subfolders of other exports. The order is fixed.
[[nodiscard]] std::vector<std::filesystem::path> list_with_results(
    const std::filesystem::path& folder, FileReader& files);

/// Whether `name` is that of the exported `picture`, with any prefix, suffix and extension.
[[nodiscard]] bool is_version_of(std::string_view picture, std::string_view name);

}  // namespace asset
