#pragma once

#include <asset/game/sprites.hpp>

#include "preview/scene/stage.hpp"

namespace asset::view {

struct StageFiles {
  std::filesystem::path path;                       ///< Its content tells its kind.
  std::filesystem::path assets;                     ///< For a scene.
  std::vector<std::filesystem::path> page_folders;  ///< For an area.
  // For an atlas.
  std::filesystem::path machine;
  std::string clip_prefix;
  std::span<const std::string> key_bindings;
};

[[nodiscard]] Result<std::unique_ptr<Stage>> open_stage(const StageFiles& files,
                                                        const StageSource& source);

/// All clips side by side with their names, and below them the pages.
[[nodiscard]] std::unique_ptr<Stage> make_atlas_stage(Sprites art, Sprites labels);

}  // namespace asset::view
