#pragma once

#include <asset/infinity/tileset.hpp>
#include <cstdint>
#include <functional>
#include <set>

#include "pipeline/base/job/job.hpp"
#include "pipeline/infinity/tileset/enlarge.hpp"
#include "pipeline/infinity/tileset/tile_layout.hpp"

namespace asset {

/// Tiles that any thread can read in any order. They have straight alpha.
struct Tiles {
  std::int32_t side_px = 0;
  std::uint32_t count = 0;
  std::function<Image(std::uint32_t tile, const Rect& part)> read;
  /// The tileset that has exactly these pixels, if one does. Writers then copy what they can.
  const infinity::Tileset* stored = nullptr;

  [[nodiscard]] Image whole(std::uint32_t tile) const {
    return read(tile, {0, 0, side_px, side_px});
  }
};

/// Called from several threads.
using TileSink = std::function<void(std::uint32_t tile, const Image& pixels)>;

/// Delivers each tile once, in the order that suits the source, so that an area is never in memory
/// as a whole. A feed may be delivered again.
struct TileFeed {
  std::int32_t side_px = 0;
  std::uint32_t count = 0;
  std::function<Result<void>(const TileSink& sink, const Workers& workers)> deliver;
  const infinity::Tileset* stored = nullptr;
  std::set<std::uint32_t> repainted{};  ///< The tiles that differ from `stored`.
  /// Reads any tile, on any thread. Empty when the source can only be streamed.
  std::function<Image(std::uint32_t tile)> read{};
};

// The results of these functions borrow their arguments.

[[nodiscard]] Tiles tiles_of(const infinity::Tileset& tileset);
/// Each tile is resampled among its neighbours, so that no seam appears.
[[nodiscard]] Tiles resized(Tiles tiles, const TileLayout& layout, std::int32_t side_px);
[[nodiscard]] TileFeed feed_of(Tiles tiles);

/// Returns the tile with `margin` pixels of its neighbours around it.
[[nodiscard]] Image with_surround(const Tiles& tiles, const TileLayout& layout, std::uint32_t tile,
                                  std::int32_t margin);

/// The margin that `resize_tile` needs.
[[nodiscard]] constexpr std::int32_t resize_margin(std::int32_t from_px, std::int32_t to_px) {
  return to_px > from_px ? enlarge_margin_px : 0;
}

/// Resamples a tile that has its margin around it. Holes keep hard edges, and complementary masks
/// stay complementary.
[[nodiscard]] Image resize_tile(Image surrounded, std::int32_t from_px, std::int32_t to_px);

[[nodiscard]] constexpr bool is_hole(Rgba pixel) { return pixel.a < 128; }
[[nodiscard]] bool has_holes(const Image& image);
/// Whether it is entirely opaque black. Such a tile needs no place on a page.
[[nodiscard]] bool is_all_black(const Image& image);

}  // namespace asset
