#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "pipeline/base/job/job.hpp"
#include "sprite/manifest.hpp"

namespace asset {

struct CheckOptions {
  std::span<const std::string> required;  ///< Each must be a frame or a clip.
  bool verify_checksums = true;
};

/// Checks a manifest against its pages, and logs every fault. Fails only if the manifest cannot be
/// read at all.
[[nodiscard]] Result<Manifest> check_atlas(const std::filesystem::path& manifest,
                                           const CheckOptions& options, Job& job);

}  // namespace asset
