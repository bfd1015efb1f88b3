#pragma once

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/mos_bam/atlas_cycles.hpp"

namespace asset {

/// Converts a MOS to a MOS, or a BAM to a BAM. It is re-encoded only if its version changes.
[[nodiscard]] Result<Converted> add_from_mos(const std::filesystem::path& input,
                                             const Conversion& conversion,
                                             const Destination& output);
[[nodiscard]] Result<Converted> add_from_bam(const std::filesystem::path& input,
                                             const Conversion& conversion,
                                             const Destination& output);
/// `NAME.atlas.json` to a BAM.
[[nodiscard]] Result<Converted> add_from_atlas(const std::filesystem::path& input,
                                               const Conversion& conversion,
                                               const Destination& output);

[[nodiscard]] Result<Image> read_mos_picture(const std::filesystem::path& path,
                                             const infinity::TilesetOptions& options);
/// Returns all frames in a grid of equal cells.
[[nodiscard]] Result<Image> read_bam_sheet(const std::filesystem::path& path,
                                           const infinity::TilesetOptions& options);

struct AtlasWithPages {
  Manifest manifest;
  std::vector<Image> pages;  ///< Straight alpha.

  /// The result borrows this object.
  [[nodiscard]] FramePixels frame_pixels() const;
};
[[nodiscard]] Result<AtlasWithPages> read_atlas_with_pages(const std::filesystem::path& input,
                                                           Job& job);

}  // namespace asset
