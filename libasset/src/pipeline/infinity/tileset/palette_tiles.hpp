#pragma once

#include <span>
#include <string>

#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

/// Fills a palette of 1024 bytes and one index per pixel. Holes use entry 0, which is then the
/// colour key. An opaque pixel of the key colour is changed by one level.
void encode_palette_block(const Image& pixels, Effort effort, std::span<std::byte> palette,
                          std::span<std::byte> indices, Fidelity& fidelity);

/// Warns of tiles that show a green which some engines take as transparent and others do not.
void report_doubtful_keys(const infinity::Tis& tis, const std::string& file, LogSink& log);

/// Returns the tiles with near-key greens made transparent, in tiles whose entry 0 is the key.
[[nodiscard]] Tiles tiles_with_loose_key(const infinity::Tileset& tileset);

}  // namespace asset
