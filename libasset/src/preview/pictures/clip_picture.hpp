#pragma once

#include "preview/pictures/rendering.hpp"

namespace asset::view {

struct ClipShot {
  Direction facing = Direction::e;
  std::optional<std::int64_t> time_us{};  ///< Draws only the frame shown at this time.
  bool guides = false;
  bool loop = false;
};

[[nodiscard]] std::vector<std::string_view> clip_names(const Atlas& atlas);
/// For a name on the command line: `walk` stands for `hero/walk`, if that is the only match.
[[nodiscard]] std::string_view full_clip_name(std::string_view typed,
                                              std::span<const std::string_view> names);

[[nodiscard]] Result<Rendering> render_clip(LoadedAtlas loaded, ClipId clip, const ClipShot& shot,
                                            const Output& output, Job& job);

}  // namespace asset::view
