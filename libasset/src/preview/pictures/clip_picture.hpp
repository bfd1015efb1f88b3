#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

struct ClipShot {
  Direction facing = Direction::e;
  std::optional<std::int64_t> time_us{};  ///< Draws only the frame shown at this time.
  bool guides = false;
  bool loop = false;
};

[[nodiscard]] Result<Rendering> render_clip(LoadedAtlas loaded, ClipId clip, const ClipShot& shot,
                                            const Output& output, Job& job);

}  // namespace asset::view
