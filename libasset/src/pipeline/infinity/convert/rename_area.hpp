#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

struct RenamedFile {
  std::filesystem::path from;
  std::filesystem::path to;
};

/// Renames the files that the engine finds by an area's name, for day and night: the TIS with its
/// pages, the WED, the minimap and the bitmaps. WEDs get the tilesets' new names; nothing else in a
/// file changes. WEDs are also found in sibling folders. With a `folder`, copies go there and the
/// old files stay.
[[nodiscard]] Result<std::vector<RenamedFile>> rename_area(const std::filesystem::path& area,
                                                           const std::string& name,
                                                           const std::filesystem::path& folder,
                                                           const SourceOptions& options, Job& job);

}  // namespace asset
