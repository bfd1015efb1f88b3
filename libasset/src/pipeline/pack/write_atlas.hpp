#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "pipeline/output/output_set.hpp"
#include "pipeline/pack/pack_atlas.hpp"

namespace asset {

inline constexpr std::string_view manifest_suffix = ".atlas.json";

/// The manifest for `-o DIR/NAME`; NAME may have its suffix already. Fails with `codes::usage`.
[[nodiscard]] Result<std::filesystem::path> manifest_path_for(const std::filesystem::path& output);

/// Encodes the pages, gives them their names and checksums, and adds them and then the manifest to
/// `outputs`. Pages that only the previous manifest named become stale. Gives the pages' bytes.
[[nodiscard]] Result<std::int64_t> add_atlas(PackedAtlas& atlas,
                                             const std::filesystem::path& manifest, Effort effort,
                                             OutputSet& outputs, Job& job);

/// The pages beside it that one of our manifests names; none when it is not one.
[[nodiscard]] std::vector<std::filesystem::path> files_named_by(
    const std::filesystem::path& manifest);

}  // namespace asset
