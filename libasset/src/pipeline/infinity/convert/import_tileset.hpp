#pragma once

#include <filesystem>

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

/// Takes back a folder of `export_tileset` whose pictures were painted, enlarged or renamed by a
/// suffix. Holes that a picture has lost with its alpha are restored, unless `keep_alpha`.
[[nodiscard]] Result<Converted> import_tileset(const std::filesystem::path& folder,
                                               const std::filesystem::path& tis,
                                               const Conversion& conversion, bool keep_alpha,
                                               Job& job);

}  // namespace asset
