#pragma once

#include <filesystem>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/tileset/source.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

struct Exported {
  std::filesystem::path manifest;
  std::uint32_t tiles = 0;
  std::int32_t tile_px = 0;
  std::size_t pictures = 0;
  std::uint64_t bytes = 0;
  std::size_t frames = 0;  ///< Set for a BAM, which has no tiles.
  std::size_t cycles = 0;
};

/// Writes every tile into some PNG in `folder`, in overlapping pieces of at most `piece_px` a side
/// (0 for whole pictures), with colour bled under the holes. Then a copy of the WED, and the
/// manifest.
[[nodiscard]] Result<Exported> export_tileset(const std::filesystem::path& tis,
                                              const std::filesystem::path& folder,
                                              const SourceOptions& options, std::int32_t piece_px,
                                              Effort effort, OutputSet& outputs, Job& job);

}  // namespace asset
