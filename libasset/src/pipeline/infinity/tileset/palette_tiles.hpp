#pragma once

#include <span>
#include <string>

#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Which colours an engine may take for a hole.
enum class KeyRule : std::uint8_t {
  pure_green,  ///< In a MOS.
  near_green,  ///< In a TIS, GemRB also takes red and blue up to 4 with green of 78 or more.
};

/// Fills a palette of 1024 bytes and one index per pixel. Holes use entry 0, which is then the
/// colour key. An opaque colour that `rule` takes for a hole becomes the nearest that it does not.
void encode_palette_block(const Image& pixels, Effort effort, KeyRule rule,
                          std::span<std::byte> palette, std::span<std::byte> indices,
                          Fidelity& fidelity);

/// Warns of tiles that show a green which some engines take as transparent and others do not.
void report_doubtful_keys(const infinity::Tis& tis, const std::string& file, LogSink& log);

/// Returns the tiles with near-key greens made transparent, in tiles whose entry 0 is the key.
[[nodiscard]] Tiles tiles_with_loose_key(const infinity::Tileset& tileset);

}  // namespace asset
