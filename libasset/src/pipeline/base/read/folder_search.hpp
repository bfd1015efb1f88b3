#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/job/job.hpp"

namespace asset {

struct FoundFile {
  std::filesystem::path path;
  std::string relative;  ///< Its path below the searched folder, with `/`.
};

/// Every file below `folder` that is not hidden or excluded, in the byte order of each folder.
/// Follows links. Logs the folders that it cannot read, and goes on. What the patterns kept out
/// goes to `excluded`. The job reports each file that is then not read.
[[nodiscard]] std::vector<FoundFile> search_folder(const std::filesystem::path& folder,
                                                   std::span<const std::string> exclude, Job& job,
                                                   std::vector<FoundFile>* excluded = nullptr);

/// A pattern with a `/` is held against all of `relative`, and one without against its last name.
[[nodiscard]] bool is_excluded(std::string_view relative, std::span<const std::string> patterns);

}  // namespace asset
