#pragma once

#include <asset/infinity/tileset.hpp>
#include <asset/infinity/wed.hpp>
#include <filesystem>
#include <optional>
#include <vector>

namespace asset::infinity {

/// How an area's tiles let a liquid show.
enum class LiquidStyle : std::uint8_t {
  none,
  bg1,  ///< The primary tile has holes where the liquid is.
  bg2,  ///< The primary is whole; the secondary has the holes.
  ee,   ///< The primary has the holes, and the secondary is what they left out.
};
[[nodiscard]] std::string_view to_string(LiquidStyle style) noexcept;

struct Area {
  Wed wed;
  /// One per overlay. The first is always present; a missing or unused liquid is empty.
  std::vector<std::optional<Tileset>> tilesets;
  LiquidStyle liquid_style = LiquidStyle::none;
};

/// Reads a WED and its tilesets. The base is `base_tileset` if given, else the one that the WED
/// names, else the TIS with the WED's name. Liquids mostly belong to the game, so a missing one
/// only warns. An assumed tile size applies to the base only.
[[nodiscard]] Result<Area> load_area(const std::filesystem::path& wed,
                                     const TilesetOptions& options = {},
                                     const std::filesystem::path& base_tileset = {});

}  // namespace asset::infinity
