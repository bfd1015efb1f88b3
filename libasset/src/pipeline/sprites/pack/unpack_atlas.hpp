#pragma once

#include <filesystem>

#include "pipeline/base/job/job.hpp"

namespace asset {

/// Writes each frame as `folder/<name>.png` with straight alpha, and gives their number.
[[nodiscard]] Result<std::size_t> unpack_atlas(const std::filesystem::path& manifest,
                                               const std::filesystem::path& folder,
                                               bool verify_checksums, Job& job);

}  // namespace asset
