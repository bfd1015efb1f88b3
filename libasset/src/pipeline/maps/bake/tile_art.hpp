#pragma once

#include <map>
#include <string>

#include "pipeline/maps/import/source_map.hpp"
#include "pipeline/sprites/pack/load/tile_art.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"

namespace asset {

/// Cuts out the frames of the map's tiles, and sets each tile's `visible` and `base`.
[[nodiscard]] Result<TileArt> cut_tile_art(SourceMap& map, PackSettings settings,
                                           bool pages_may_grow, Job& job);

/// The new name of each frame and clip, by its old one.
struct ArtNames {
  std::map<std::string, std::string> frames;
  std::map<std::string, std::string> clips;
};

/// Adds `part` to `all`. A picture or a clip whose name is taken by another becomes `name~2`.
[[nodiscard]] ArtNames merge_tile_art(TileArt& all, TileArt&& part);
void rename_art(SourceMap& map, const ArtNames& names);

/// With `pages_may_grow`, a picture larger than a page raises the size of pages.
[[nodiscard]] Result<PackedAtlas> pack_tile_art(TileArt&& art, PackSettings settings,
                                                bool pages_may_grow, Job& job);

}  // namespace asset
