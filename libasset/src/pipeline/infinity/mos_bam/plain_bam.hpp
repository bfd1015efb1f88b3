#pragma once

// A BAM of any kind as pictures.

#include <asset/infinity/tileset.hpp>
#include <filesystem>

#include "pipeline/infinity/mos_bam/bam.hpp"
#include "pipeline/infinity/mos_bam/source_pages.hpp"

namespace asset {

struct PlainFrame {
  Image pixels;  ///< Straight alpha. A side may be 0.
  Point center;  ///< The pixel that is drawn at the sprite's position. May lie outside.
};

struct PlainBam {
  std::vector<PlainFrame> frames;
  std::vector<BamCycle> cycles;
};

/// A BAM holds no durations. The games play most animations at this rate.
inline constexpr std::int32_t bam_frames_per_second = 15;

/// Reads a V1, BAMC or V2 through `options.files`, with the pages of a V2. Diagnostics name the
/// file.
[[nodiscard]] Result<PlainBam> read_plain_bam(const std::filesystem::path& path,
                                              const infinity::TilesetOptions& options);

/// Decodes a BAM that was parsed already.
[[nodiscard]] PlainBam plain_bam_of(const Bam& bam, const SourcePages& pages);

}  // namespace asset
