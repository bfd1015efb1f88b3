#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/sprite/atlas_data.hpp>
#include <filesystem>

namespace asset {

/// Reads a manifest and its pages. Fails if a page's size or checksum differs from the manifest's.
[[nodiscard]] Result<LoadedAtlas> load_atlas(const std::filesystem::path& manifest,
                                             const LoadOptions& options = {});

}  // namespace asset
