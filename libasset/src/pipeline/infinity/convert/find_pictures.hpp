#pragma once

// Finds what became of the exported pictures of a tileset.

#include <filesystem>
#include <vector>

#include "pipeline/base/job/job.hpp"
#include "pipeline/infinity/convert/export_manifest.hpp"

namespace asset {

struct FoundPictures {
  std::vector<std::filesystem::path> paths{};  ///< One for each picture of the manifest.
  std::int32_t tile_px = 0;
  std::size_t changed_count = 0;
  bool all_streamed = true;
  /// A file that is named after a picture, but is of an unknown format or was not enlarged.
  std::filesystem::path near_miss{};
};

/// Searches the exported `folder`, and first `results` unless that is empty. Reports each picture
/// that is missing or ambiguous, or has another scale than the rest.
[[nodiscard]] Result<FoundPictures> find_pictures(const ExportManifest& manifest,
                                                  const std::filesystem::path& folder,
                                                  const std::filesystem::path& results, Job& job);

}  // namespace asset
