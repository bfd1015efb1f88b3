#pragma once

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

/// A MOS to a MOS, or a BAM to a BAM. What stays a V1 or stays a V2 is not encoded anew.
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
/// Every frame, row by row in equal cells. Of one frame it is that frame.
[[nodiscard]] Result<Image> read_bam_sheet(const std::filesystem::path& path,
                                           const infinity::TilesetOptions& options);

}  // namespace asset
