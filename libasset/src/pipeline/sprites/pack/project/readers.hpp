#pragma once

// One reader per kind of project. Each logs what is wrong and continues where it can.

#include "pipeline/sprites/pack/project/project.hpp"

namespace asset {

using ProjectAtlases = std::vector<ProjectAtlas>;

/// Packs, scales and inputs multiply, so a small file could ask for any amount of work.
inline constexpr std::size_t max_project_atlases = 256;
inline constexpr std::size_t max_project_scales = 16;

[[nodiscard]] Result<ProjectAtlases> read_tps(const std::filesystem::path& path,
                                              const ProjectOptions& options, Job& job);
[[nodiscard]] Result<ProjectAtlases> read_tpproj(const std::filesystem::path& path,
                                                 const ProjectOptions& options, Job& job);

/// `path` is a `pack.json` or a folder.
[[nodiscard]] bool has_pack_json(const std::filesystem::path& path, const ProjectOptions& options,
                                 Job& job);
[[nodiscard]] Result<ProjectAtlases> read_pack_json(const std::filesystem::path& path,
                                                    const ProjectOptions& options, Job& job);

}  // namespace asset
