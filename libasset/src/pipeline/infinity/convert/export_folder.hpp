#pragma once

// What the folders of exported tilesets and BAMs have in common.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/job/job.hpp"

namespace asset {

/// Lists the folder of `manifest`, sorted. The job must account for each file, except those of
/// another export in that folder.
std::vector<std::string> list_export_folder(const std::filesystem::path& manifest, Job& job);

/// Whether `name` is the exported `picture`, perhaps with a suffix or another extension.
[[nodiscard]] bool is_version_of(std::string_view picture, std::string_view name);

}  // namespace asset
