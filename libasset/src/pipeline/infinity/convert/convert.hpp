#pragma once

#include <filesystem>

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

/// Converts a TIS, PVRZ, MOS, BAM, atlas or picture to the kind that the extension of `output`
/// names.
[[nodiscard]] Result<Converted> convert_file(const std::filesystem::path& input,
                                             const std::filesystem::path& output,
                                             const Conversion& conversion, Job& job);

/// The same, without committing.
[[nodiscard]] Result<Converted> add_converted(const std::filesystem::path& input,
                                              const Conversion& conversion,
                                              const Destination& output);

}  // namespace asset
