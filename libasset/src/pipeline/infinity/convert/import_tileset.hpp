#pragma once

#include <filesystem>

#include "pipeline/infinity/convert/conversion.hpp"

namespace asset {

struct ImportOptions {
  bool keep_alpha = false;  ///< Otherwise holes that a picture lost with its alpha are restored.
  std::filesystem::path results{};  ///< A folder with the new pictures, if they are elsewhere.
};

/// Takes back a folder of `export_tileset` whose pictures were painted, enlarged or renamed.
[[nodiscard]] Result<Converted> import_tileset(const std::filesystem::path& folder,
                                               const std::filesystem::path& tis,
                                               Conversion conversion, const ImportOptions& how,
                                               Job& job);

}  // namespace asset
