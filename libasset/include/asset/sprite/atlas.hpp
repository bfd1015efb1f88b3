#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/sprite/atlas_data.hpp>
#include <filesystem>

namespace asset {

/// Reads a manifest and its pages. Fails if a page's size or checksum differs from the manifest's.
[[nodiscard]] Result<LoadedAtlas> load_atlas(const std::filesystem::path& manifest,
                                             const LoadOptions& options = {});

/// Reads each page's companion of that name, such as `normal`, with its texels as they are stored.
[[nodiscard]] Result<std::vector<Image>> load_companion_pages(const Atlas& atlas,
                                                              const std::filesystem::path& manifest,
                                                              std::string_view name,
                                                              const LoadOptions& options = {});

}  // namespace asset
