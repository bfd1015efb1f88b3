#pragma once

#include <filesystem>

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

/// Takes back a folder of `export_tileset` whose pictures were painted, enlarged or renamed by a
/// suffix. A tile that came back without its holes gets them again, unless `keep_alpha`.
[[nodiscard]] Result<Converted> import_tileset(const std::filesystem::path& folder,
                                               const std::filesystem::path& tis,
                                               const Conversion& conversion, bool keep_alpha,
                                               Job& job);

}  // namespace asset
