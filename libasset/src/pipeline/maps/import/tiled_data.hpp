#pragma once

#include <asset/core/geometry.hpp>
#include <cstdint>
#include <vector>

#include "pipeline/base/read/xml.hpp"

namespace asset {

/// A rectangle of a layer in Tiled's own coordinates: all of a finite map, or one chunk.
struct TiledBlock {
  Rect cells;
  std::vector<std::uint32_t> tiles;  ///< With their flags, row by row.
  Place place;
};

/// Decodes a `layer` of a map of `size`, leaving out what it has reported as wrong. The blocks use
/// up `cells_left`, and are refused beyond that.
[[nodiscard]] std::vector<TiledBlock> read_tiled_blocks(XmlValue layer, Size size,
                                                        std::int64_t& cells_left);

}  // namespace asset
