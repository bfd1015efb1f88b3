#pragma once

#include <asset/image/image.hpp>

#include "pipeline/base/job/workers.hpp"
#include "pipeline/infinity/mos_bam/envelope.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"

namespace asset {

/// One picture.
struct Mos {
  Envelope file;
  Size size{};
  Image pixels{};  ///< Of a V1, in which the key at any index is transparent. A V2 has blocks.
};

/// Reads a V1, MOSC or V2. Errors name no file.
[[nodiscard]] Result<Mos> parse_mos(std::span<const std::byte> bytes);

/// A V1. Alpha below 128 is transparent, and a block of at most 256 colours loses none.
[[nodiscard]] Result<Envelope> palette_mos(const Image& picture, Effort effort,
                                           const Workers& workers, Fidelity& fidelity);
/// A V2.
[[nodiscard]] Envelope paged_mos(Size size, std::vector<PageBlock> blocks);

}  // namespace asset
