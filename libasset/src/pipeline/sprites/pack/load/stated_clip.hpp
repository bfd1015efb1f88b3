#pragma once

#include <asset/sprite/clip.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "pipeline/sprites/pack/load/sprite_set.hpp"

namespace asset {

/// One entry of a recipe's `clips`.
struct StatedClip {
  std::string name;
  JsonValue entry;
  double fps;
  /// The frames of the input that it stands in, which numbers refer to; null at the top level.
  const std::vector<std::uint32_t>* own_frames;
  bool input_failed;
  /// Its input gives no clip of this name, so without a list of frames it takes them all.
  bool takes_whole_input = false;
  /// The clip that it refines, and takes the place of, when it brings no frames.
  std::string source = name;
  bool frames_name_source = false;

  /// Otherwise it only refines a clip that was imported or found by name.
  [[nodiscard]] bool brings_frames() const {
    return takes_whole_input || (entry["frames"] && !frames_name_source) || entry["directions"];
  }
};

/// Reads the entry, over `found` when it brings no frames. Gives nothing when it ends up without
/// frames, and reports every fault in it either way.
[[nodiscard]] std::optional<Clip> read_stated_clip(const StatedClip& stated, const Clip* found,
                                                   const SpriteSet& set);

}  // namespace asset
