#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset {

struct AddedAtlas {
  std::vector<std::filesystem::path> files;  ///< With the manifest last.
  std::vector<FormatCost> costs;             ///< Of the first size.
  std::uint32_t manifest_crc32 = 0;
};

/// Names the pages of an atlas in each of its sizes, and adds them, the exports and the manifests
/// to `outputs`. Requires settings that `settle_formats` has accepted.
[[nodiscard]] Result<AddedAtlas> add_atlas(std::span<PackedAtlas> atlases,
                                           const std::filesystem::path& manifest,
                                           const PackSettings& settings, OutputSet& outputs,
                                           Job& job);

}  // namespace asset
