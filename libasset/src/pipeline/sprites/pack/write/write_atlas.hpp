#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/sprites/pack/recipe/atlas_files.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"

namespace asset {

/// Adds the pages as PNG, and then the manifest, to `outputs`. Files that only the previous
/// manifest named become stale. Gives the pages' bytes.
[[nodiscard]] Result<std::int64_t> add_atlas(PackedAtlas& atlas,
                                             const std::filesystem::path& manifest, Effort effort,
                                             OutputSet& outputs, Job& job);

// Its steps.

void name_pages(Manifest& atlas, std::string_view stem, PageFormat format);
/// Encodes pages that have their names, and gives them their checksums. Gives their bytes.
[[nodiscard]] Result<std::int64_t> add_pages(PackedAtlas& atlas,
                                             const std::filesystem::path& folder,
                                             const PackSettings& settings, OutputSet& outputs,
                                             Job& job);
/// Has the files of the atlas that is at `manifest` now removed, unless they are added again.
/// Gives them.
std::vector<std::filesystem::path> mark_previous_files(const std::filesystem::path& manifest,
                                                       OutputSet& outputs);
/// Those between `top` and each of `files`.
void remove_emptied_folders(std::span<const std::filesystem::path> files,
                            const std::filesystem::path& top);

}  // namespace asset
