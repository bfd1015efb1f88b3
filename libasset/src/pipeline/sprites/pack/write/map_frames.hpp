#pragma once

#include <filesystem>

#include "pipeline/base/job/job.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// Warns if maps share the atlas at `manifest`, and `replacement` lacks some of its frames.
void report_dropped_map_frames(const Manifest& replacement, const std::filesystem::path& manifest,
                               Job& job);

}  // namespace asset
