#pragma once

// The tiles of maps as sprites. Both `isobake` and `atlaspack` write the atlas that maps share, so
// each reads its tiles back from it.

#include <asset/sprite/atlas.hpp>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pipeline/sprites/pack/load/load_file.hpp"
#include "pipeline/sprites/pack/recipe/manifest_notes.hpp"

namespace asset {

/// The sprites and clips of an atlas, by name, before either has an id.
struct TileArt {
  struct Step {
    std::string frame;
    std::int64_t duration_us;
    friend bool operator==(const Step&, const Step&) = default;
  };

  std::map<std::string, SourceSprite> sprites;
  std::map<std::string, std::vector<Step>> clips;
};

/// Returns the frames and clips that `wanted` names, and the frames of those clips. The pages do
/// not become inputs of the job, since they are its outputs.
[[nodiscard]] Result<TileArt> read_tile_art(const Atlas& atlas,
                                            const std::filesystem::path& manifest,
                                            const MapTiles& wanted, const PackSettings& settings);

[[nodiscard]] bool look_the_same(const SourceSprite& a, const SourceSprite& b);

/// Returns nothing if the clip is more than a loop, as no tile's is.
[[nodiscard]] std::optional<std::vector<TileArt::Step>> steps_of_loop(
    const Clip& clip, const std::function<std::string(FrameId)>& frame_name);

/// Adds the tiles whose names `art` lacks. Its lists are sorted by name, before and after.
void add_tile_art(TileArt&& tiles, LoadedArt& art);

}  // namespace asset
