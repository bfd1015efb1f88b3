#pragma once

#include <asset/core/geometry.hpp>
#include <filesystem>
#include <optional>
#include <string>

#include "pipeline/base/output/output_set.hpp"

namespace asset {

/// An animated tileset that shows through the holes of an area's tiles.
struct WedLiquid {
  std::string tileset;
  std::uint16_t frames = 6;  ///< As in the games' own liquids.
};

/// Builds a WED that shows its tiles in file order, with no doors or walls. The liquid is overlay
/// 1, and no cell shows it yet. Requires names of at most eight bytes.
[[nodiscard]] Result<Bytes> format_plain_wed(std::string_view tileset, Size cells,
                                             const std::optional<WedLiquid>& liquid);

/// Adds a WED beside `tis` that shows its tiles in file order, with no doors, walls or liquids.
[[nodiscard]] Result<void> add_plain_wed(const std::filesystem::path& tis, Size cells,
                                         OutputSet& outputs);

}  // namespace asset
