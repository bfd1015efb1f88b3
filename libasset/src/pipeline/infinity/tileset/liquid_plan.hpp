#pragma once

#include <asset/infinity/area.hpp>
#include <map>
#include <tuple>

namespace asset {

/// How one tile of a liquid cell is made from the cell's old tiles.
struct MaskRecipe {
  enum class Part : std::uint8_t { land, liquid, whole };

  Part part = Part::whole;
  std::uint16_t primary = 0;
  std::optional<std::uint16_t> secondary;
  std::uint8_t overlay = 1;  ///< The first overlay that the cell shows.

  friend bool operator==(const MaskRecipe&, const MaskRecipe&) = default;
  friend bool operator<(const MaskRecipe& a, const MaskRecipe& b) {
    return std::tie(a.part, a.primary, a.secondary, a.overlay) <
           std::tie(b.part, b.primary, b.secondary, b.overlay);
  }
};

struct LiquidPlan {
  std::map<std::uint32_t, MaskRecipe> recipes;  ///< For the tiles that change or are new.
  std::uint32_t tile_count = 0;
  infinity::WedOverlay base;
  bool changes_wed = false;
};

/// The cells whose masks can be converted: they show a liquid, are no door, and have their tiles.
[[nodiscard]] std::vector<std::uint32_t> liquid_cells(const infinity::Wed& wed,
                                                      std::uint32_t tile_count);

/// Tiles keep their numbers. A new tile is appended for a cell that lacks a secondary tile, or that
/// shares a tile with a cell which needs different pixels in it.
[[nodiscard]] Result<LiquidPlan> plan_liquids(const infinity::Wed& wed, std::uint32_t tile_count,
                                              infinity::LiquidStyle style);

}  // namespace asset
