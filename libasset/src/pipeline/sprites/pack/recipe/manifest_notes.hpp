#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace asset {

/// What `isobake --atlas` has added to an atlas.
struct MapTiles {
  std::set<std::string> frames;
  std::set<std::string> clips;
  std::int32_t extrude = 0;

  [[nodiscard]] bool empty() const { return frames.empty() && clips.empty(); }
};

/// What one tool must know before it replaces an atlas that the other has written.
struct ManifestNotes {
  MapTiles map_tiles{};
  bool needs_recipe = false;  ///< Its files follow settings that the manifest does not hold.
};

/// A manifest that is missing or damaged has none.
[[nodiscard]] ManifestNotes read_manifest_notes(const std::filesystem::path& manifest);

}  // namespace asset
