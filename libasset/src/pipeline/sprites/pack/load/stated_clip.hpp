#pragma once

#include <asset/sprite/clip.hpp>
#include <map>
#include <optional>
#include <span>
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
  /// The frames of its input, which frame numbers refer to. Null at the top level.
  const std::vector<std::uint32_t>* own_frames;
  bool input_failed;
  /// Its input has no clip of this name, so without `frames` it takes all the input's frames.
  bool takes_whole_input = false;
  /// The clip that it changes and replaces, if it lists no frames.
  std::string source = name;
  bool frames_name_source = false;

  /// If false, it only changes a clip that was imported or found by name.
  [[nodiscard]] bool has_own_frames() const {
    return takes_whole_input || (entry["frames"] && !frames_name_source) || entry["directions"];
  }
};

/// What a clip's own entry states, and a glob therefore does not change.
struct OwnEntry {
  JsonValue entry;
  /// Which frames, counted through all tracks, have a duration of their own in the entry.
  std::vector<bool> timed_frames{};
};

/// Reads the entry and reports every fault in it. An entry without frames changes a copy of
/// `found`. Returns nothing if the clip has no frames.
[[nodiscard]] std::optional<Clip> read_stated_clip(const StatedClip& stated, const Clip* found,
                                                   const SpriteSet& set, OwnEntry& own);

using OwnEntries = std::map<std::string, OwnEntry, std::less<>>;

/// Applies an entry whose key is a glob to the clips that it matches.
void apply_clip_glob(JsonValue glob, std::span<Clip* const> clips, const OwnEntries& own_entries,
                     const SpriteSet& set);

}  // namespace asset
