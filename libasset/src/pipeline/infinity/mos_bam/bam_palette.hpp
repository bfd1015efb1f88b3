#pragma once

#include "pipeline/infinity/mos_bam/plain_bam.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"

namespace asset {

struct IndexedFrames {
  std::vector<BamFrame> frames;
  BamPalette palette;
  bool alpha_lost = false;  ///< Some partial alpha became 0 or 255.
};

/// Gives the frames one palette. Entry 0 is the key, and entry 1 the shadow, which only half
/// transparent black takes. Up to 254 other colours are kept exactly.
///
/// With a `model`, which is a V1, the palette is the model's, and a pixel that is as it was keeps
/// its index. New colours get the entries that no pixel needs.
[[nodiscard]] IndexedFrames index_frames(std::span<const PlainFrame> frames, const Bam* model,
                                         Effort effort, Fidelity& fidelity);

}  // namespace asset
