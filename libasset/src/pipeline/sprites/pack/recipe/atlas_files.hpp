#pragma once

#include <asset/core/result.hpp>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

inline constexpr std::string_view manifest_suffix = ".atlas.json";

/// The manifest for `-o DIR/NAME`; NAME may have its suffix already. Fails with `codes::usage`.
[[nodiscard]] Result<std::filesystem::path> manifest_path_for(const std::filesystem::path& output);

/// `hero` of `build/hero.atlas.json`.
[[nodiscard]] std::string atlas_name(const std::filesystem::path& manifest);

/// The same as `files_named_by`, relative to the manifest's folder.
[[nodiscard]] std::vector<std::string> names_in_manifest(const std::filesystem::path& manifest);

/// The pages and exports that one of our manifests names; none when it is not one.
[[nodiscard]] std::vector<std::filesystem::path> files_named_by(
    const std::filesystem::path& manifest);

}  // namespace asset
