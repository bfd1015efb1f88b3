#pragma once

#include <asset/image/image.hpp>
#include <asset/sprite/frame.hpp>
#include <filesystem>

#include "pipeline/job/job.hpp"

namespace asset {

/// The frame on its untrimmed canvas. Requires that it lies on `page`.
[[nodiscard]] Image restore_frame(const Frame& frame, const Image& page);

/// Writes each frame as `folder/<name>.png` with straight alpha, and gives their number.
[[nodiscard]] Result<std::size_t> unpack_atlas(const std::filesystem::path& manifest,
                                               const std::filesystem::path& folder,
                                               bool verify_checksums, Job& job);

}  // namespace asset
