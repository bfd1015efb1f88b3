#pragma once

#include <asset/core/geometry.hpp>
#include <filesystem>

#include "pipeline/base/output/output_set.hpp"

namespace asset {

/// Adds a WED beside `tis` that shows its tiles in file order, with no doors, walls or liquids.
[[nodiscard]] Result<void> add_plain_wed(const std::filesystem::path& tis, Size cells,
                                         OutputSet& outputs);

}  // namespace asset
