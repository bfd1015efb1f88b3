#include <squish.h>

#include <algorithm>
#include <array>
#include <asset/infinity/pvrz.hpp>
#include <cstring>

#include "bench/rows.hpp"
#include "bench/tiles.hpp"
#include "core/try.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"

#ifndef __clang_analyzer__
#define STB_DXT_IMPLEMENTATION
#endif
#include <stb_dxt.h>

namespace asset::bench {
namespace {

using BlockEncoder = void (*)(const std::uint8_t* texels, std::uint8_t* block);

// stb_dxt has no transparency, and a tile that was BC1 before has at most four colours a block.
bool is_opaque_and_uncompressed(std::span<const Rgba> tile, int side) {
  if (std::ranges::any_of(tile, [](Rgba pixel) { return pixel.a == 0; })) return false;
  for (int y = 0; y < side; y += 4) {
    for (int x = 0; x < side; x += 4) {
      std::array<Rgba, 16> block;
      for (int i = 0; i < 16; ++i) block[i] = tile[(y + i / 4) * side + x + i % 4];
      if (count_colors(block) > 4) return true;
    }
  }
  return false;
}

constexpr TileFilter uncompressed_tiles{is_opaque_and_uncompressed,
                                        "is opaque and has a block of more than four colours",
                                        "give a palette tileset or a full-colour picture"};

// A block a call: libsquish's function for whole images may start threads.
void encode_with_peer(const Image& image, BlockEncoder encode, Bytes& blocks) {
  auto* out = reinterpret_cast<std::uint8_t*>(blocks.data());
  for (int y = 0; y < image.height(); y += 4) {
    for (int x = 0; x < image.width(); x += 4, out += 8) {
      std::array<std::uint8_t, 64> texels;
      for (int row = 0; row < 4; ++row) std::memcpy(&texels[16 * row], &image.row(y + row)[x], 16);
      encode(texels.data(), out);
    }
  }
}

Result<cli::Outcome> race_bc1(const cli::Arguments& arguments, Job& job, Effort effort,
                              std::string_view peer_name, BlockEncoder peer_encoder) {
  ASSET_TRY(const Tiles tiles, load_tiles(arguments, uncompressed_tiles, job));
  const std::size_t tile_bytes = tiles.tile_pixels() / 2;
  Bytes our_blocks(tiles.count() * tile_bytes);
  Bytes peer_blocks(our_blocks.size());
  const auto ours = [&]() -> Result<void> {
    for (std::size_t i = 0; i < tiles.count(); ++i) {
      encode_bc1(tiles.tile(i), tiles.tile_size(), BlockAlpha::straight, effort,
                 std::span(our_blocks).subspan(i * tile_bytes, tile_bytes));
    }
    return {};
  };
  const auto peer = [&]() -> Result<void> {
    encode_with_peer(tiles.column, peer_encoder, peer_blocks);
    return {};
  };
  ASSET_TRY(const Times times, race(arguments, ours, peer));
  const auto decoded = [&](const Bytes& blocks) {
    return infinity::decode_blocks(blocks, infinity::BlockFormat::bc1, tiles.column.size(),
                                   tiles.column.bounds());
  };
  return with_quality(outcome_of(times, peer_name), tiles, decoded(our_blocks),
                      decoded(peer_blocks));
}

Result<cli::Outcome> run_bc1(const cli::Arguments& arguments, Job& job) {
  return race_bc1(arguments, job, Effort::normal, "libsquish's iterative cluster fit",
                  [](const std::uint8_t* texels, std::uint8_t* block) {
                    squish::Compress(texels, block,
                                     squish::kDxt1 | squish::kColourIterativeClusterFit);
                  });
}

Result<cli::Outcome> run_bc1_cluster(const cli::Arguments& arguments, Job& job) {
  return race_bc1(arguments, job, Effort::normal, "libsquish's default fit",
                  [](const std::uint8_t* texels, std::uint8_t* block) {
                    squish::Compress(texels, block, squish::kDxt1);
                  });
}

Result<cli::Outcome> run_bc1_fast(const cli::Arguments& arguments, Job& job) {
  return race_bc1(arguments, job, Effort::fast, "stb_dxt at high quality",
                  [](const std::uint8_t* texels, std::uint8_t* block) {
                    stb_compress_dxt_block(block, texels, 0, STB_DXT_HIGHQUAL);
                  });
}

}  // namespace

cli::Command bc1_row() {
  return row("bc1", "Tiles to BC1, against libsquish's iterative cluster fit", tiles_input,
             run_bc1);
}

cli::Command bc1_cluster_row() {
  return row("bc1-cluster", "Tiles to BC1, against libsquish's default fit", tiles_input,
             run_bc1_cluster);
}

cli::Command bc1_fast_row() {
  return row("bc1-fast", "Tiles to BC1 with the least effort, against stb_dxt at high quality",
             tiles_input, run_bc1_fast);
}

}  // namespace asset::bench
