#pragma once

// A BAM as a folder of pictures to paint, with bam.json for its centres and cycles.

#include "pipeline/infinity/convert/conversion.hpp"
#include "pipeline/infinity/convert/export_tileset.hpp"

namespace asset {

inline constexpr std::string_view bam_manifest_name = "bam.json";

/// Writes a PNG for each frame that has pixels, a copy of a V1 for its indices, and the manifest.
[[nodiscard]] Result<Exported> export_bam(const std::filesystem::path& path,
                                          const std::filesystem::path& folder,
                                          const Conversion& conversion, OutputSet& outputs,
                                          Job& job);

/// By default the result is of the kind that was exported.
[[nodiscard]] Result<Converted> import_bam(const std::filesystem::path& folder,
                                           const std::filesystem::path& path,
                                           const Conversion& conversion, Job& job);

}  // namespace asset
