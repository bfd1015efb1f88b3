#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/export/export_source.hpp"
#include "pipeline/sprites/pack/recipe/manifest_notes.hpp"
#include "sprite/manifest.hpp"

namespace asset {

/// By the name of the companion, an image for each page.
using CompanionPages = std::map<std::string, std::vector<RowSource>>;

/// An atlas in memory. Its pages have no file names or checksums yet.
struct PackedAtlas {
  Manifest manifest;
  std::vector<RowSource> pages;
  std::size_t distinct_sprites = 0;
  /// The area of the distinct sprites with their extrusion and padding: what a perfect packer
  /// needs.
  std::int64_t area_bound = 0;
  /// Set by `--layout pieces`: the area of the pages of a quick packing, if no sprite were cut.
  std::optional<std::int64_t> whole_area{};
  std::vector<NamedMachine> machines{};  ///< Those of the recipe, each once.
  std::vector<GdxTraits> libgdx{};       ///< By frame id; may be empty.
  CompanionPages companions{};
  MapTiles map_tiles{};
};

}  // namespace asset
