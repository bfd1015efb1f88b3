#pragma once

#include "pipeline/infinity/convert/check_files.hpp"

namespace asset {

/// Checks search, light and height maps against their WEDs: all below a folder, those of one WED or
/// TIS, or one bitmap. A bitmap whose WED is not found is left unread.
[[nodiscard]] CheckedFiles check_area_bitmaps(const std::filesystem::path& input,
                                              const SourceOptions& options, Job& job);

}  // namespace asset
