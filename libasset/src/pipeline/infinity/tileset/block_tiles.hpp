#pragma once

#include <asset/infinity/pvrz.hpp>
#include <vector>

#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/infinity/tileset/page_plan.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Compresses each tile separately. Tiles and borders lie on block edges, so pages are assembled
/// from these blocks, and the texels beside a tile are exactly its neighbour's.
class BlockTiles {
 public:
  BlockTiles(const TileFeed& feed, infinity::BlockFormat format, Effort effort)
      : side_px_(feed.side_px),
        stored_(feed.stored),
        repainted_(feed.repainted),
        format_(format),
        effort_(effort),
        blocks_(feed.count) {}

  /// Thread-safe for different tiles.
  void add(std::uint32_t tile, const Image& pixels, Fidelity& fidelity);

  /// Returns, for each tile, whether it is entirely opaque black.
  [[nodiscard]] std::vector<bool> black_tiles() const;

  /// Space that no tile or border takes is black.
  [[nodiscard]] infinity::Pvrz compose_page(const PagePlan& plan, const TileLayout& layout,
                                            std::int32_t number) const;

 private:
  [[nodiscard]] bool copy_stored(std::uint32_t tile);
  [[nodiscard]] const std::byte* block_of(std::uint32_t tile, Point at) const;
  void write_border(Point step, const TileLayout::Neighbour& beside, Point origin,
                    infinity::Pvrz& page) const;

  std::int32_t side_px_;
  const infinity::Tileset* stored_;
  std::set<std::uint32_t> repainted_;
  infinity::BlockFormat format_;
  Effort effort_;
  std::vector<Bytes> blocks_;  // Empty for a black tile.
};

}  // namespace asset
