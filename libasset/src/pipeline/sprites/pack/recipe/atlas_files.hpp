#pragma once

#include <asset/core/result.hpp>
#include <asset/sprite/atlas.hpp>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "pipeline/base/output/ownership.hpp"

namespace asset {

inline constexpr std::string_view manifest_suffix = ".atlas.json";

/// The manifest for `-o DIR/NAME`; NAME may have its suffix already. Fails with `codes::usage`.
[[nodiscard]] Result<std::filesystem::path> manifest_path_for(const std::filesystem::path& output);

/// `hero` of `build/hero.atlas.json`.
[[nodiscard]] std::string atlas_name(const std::filesystem::path& manifest);

/// Reads a manifest that the job may replace, so it does not become one of its inputs.
[[nodiscard]] Result<Atlas> read_previous_atlas(const std::filesystem::path& manifest);
/// The same for any JSON file that a run wrote, without checking what it holds.
[[nodiscard]] Result<JsonDocument> read_previous_json(const std::filesystem::path& file);

/// The pages and exports that one of our manifests names; none when it is not one.
[[nodiscard]] std::vector<ListedFile> files_named_by(const std::filesystem::path& manifest);

/// Those of them that this atlas wrote, with the files of its other sizes.
[[nodiscard]] std::vector<ListedFile> files_of_atlas(const std::filesystem::path& manifest);

/// The data files of all its sizes that lie outside its folder. No run removes those.
[[nodiscard]] std::vector<std::filesystem::path> exports_outside(
    const std::filesystem::path& manifest);

}  // namespace asset
