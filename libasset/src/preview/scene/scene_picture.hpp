#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

struct SceneShot {
  std::filesystem::path scene;
  std::filesystem::path assets;  ///< As for `load_scene`.
  std::string overlay;
  std::int64_t time_us = 0;  ///< Of a still picture.
};

[[nodiscard]] Result<Rendering> render_scene(const SceneShot& shot, const LoadOptions& options,
                                             const Output& output, Job& job);

}  // namespace asset::view
