#pragma once

#include <asset/image/image.hpp>
#include <span>
#include <vector>

#include "bench/race.hpp"

// What the rows that encode tiles share.
namespace asset::bench {

/// Square tiles, one below the other in one picture.
struct Tiles {
  Image column;

  [[nodiscard]] Size tile_size() const { return {column.width(), column.width()}; }
  [[nodiscard]] std::size_t tile_pixels() const { return tile_size().area(); }
  [[nodiscard]] std::size_t count() const { return column.pixels().size() / tile_pixels(); }
  [[nodiscard]] std::span<const Rgba> tile(std::size_t index) const {
    return column.pixels().subspan(index * tile_pixels(), tile_pixels());
  }
};

inline constexpr const char* tiles_input = "A .tis, or a PNG to cut into tiles of 64 px";

/// Which tiles are work for an encoder. Timing the others would measure its short cuts.
struct TileFilter {
  bool (*keeps)(std::span<const Rgba> tile, int side);
  std::string_view wanted;  ///< Completes "no tile ...".
  std::string_view remedy;
};

/// The tiles of INPUT or of generated art that pass; fails when none does. Each pixel is opaque or
/// transparent black.
[[nodiscard]] Result<Tiles> load_tiles(const cli::Arguments& arguments, const TileFilter& filter,
                                       Job& job);

[[nodiscard]] std::size_t count_colors(std::span<const Rgba> pixels);

/// Adds the count of tiles and both sides' PSNR, over the colours of the opaque pixels. Fails if we
/// changed any alpha.
[[nodiscard]] Result<cli::Outcome> with_quality(cli::Outcome outcome, const Tiles& source,
                                                const Image& ours, const Image& peer);

}  // namespace asset::bench
