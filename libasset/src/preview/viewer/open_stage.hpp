#pragma once

#include "preview/pictures/clip_grid.hpp"
#include "preview/pictures/placed_world.hpp"
#include "preview/scene/stage.hpp"

namespace asset::view {

struct StageFiles {
  std::filesystem::path path;                       ///< Its content tells its kind.
  std::filesystem::path assets;                     ///< For a scene.
  std::vector<std::filesystem::path> page_folders;  ///< For an area.
  // For a map or a world.
  BakeChoices baking;
  WorldChoice world;
  // For sprites.
  PackChoices packing;
  std::filesystem::path machine;
  std::string clip_prefix;
  std::span<const std::string> key_bindings;
};

/// Requires a builder in `source`.
[[nodiscard]] Result<std::unique_ptr<Stage>> open_stage(const StageFiles& files,
                                                        const StageSource& source);

/// The clips, and below them the pages.
[[nodiscard]] std::unique_ptr<Stage> make_atlas_stage(ClipGrid grid);
[[nodiscard]] std::unique_ptr<Stage> make_world_stage(PlacedWorld world);

/// For a stage that has no size of its own.
inline constexpr Size window_size_to_browse{1100, 720};

[[nodiscard]] inline Vec2 middle_of(const RectF& rect) {
  return {rect.x + rect.width / 2, rect.y + rect.height / 2};
}

}  // namespace asset::view
