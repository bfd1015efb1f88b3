#include "pipeline/infinity/tileset/liquid_plan.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <bit>

#include "core/text.hpp"

namespace asset {
namespace {

using infinity::LiquidStyle;
using infinity::WedCell;

std::vector<bool> tiles_of_other_cells(const infinity::WedOverlay& base,
                                       std::span<const std::uint32_t> cells) {
  std::vector<bool> named(UINT16_MAX + 1);
  for (std::uint32_t i = 0; i < base.cells.size(); ++i) {
    if (std::binary_search(cells.begin(), cells.end(), i)) continue;
    for (const std::uint16_t tile : base.cells[i].frames) named[tile] = true;
    if (base.cells[i].secondary) named[*base.cells[i].secondary] = true;
  }
  return named;
}

}  // namespace

std::vector<std::uint32_t> liquid_cells(const infinity::Wed& wed, std::uint32_t tile_count) {
  const auto door_of = wed.door_of_cells();
  const auto exists = [&](std::uint16_t tile) { return tile < tile_count; };
  std::vector<std::uint32_t> cells;
  for (std::uint32_t i = 0; i < door_of.size(); ++i) {
    const WedCell& cell = wed.base().cells[i];
    if (cell.has_liquid() && !door_of[i] && !cell.frames.empty() &&
        std::all_of(cell.frames.begin(), cell.frames.end(), exists) &&
        exists(cell.secondary.value_or(0)))
      cells.push_back(i);
  }
  return cells;
}

Result<LiquidPlan> plan_liquids(const infinity::Wed& wed, std::uint32_t tile_count,
                                LiquidStyle style) {
  using Part = MaskRecipe::Part;
  LiquidPlan plan{{}, tile_count, wed.base()};
  const std::vector<std::uint32_t> cells = liquid_cells(wed, tile_count);
  const std::vector<bool> pinned = tiles_of_other_cells(wed.base(), cells);
  const auto keeps = [&](std::optional<std::uint16_t> tile, const MaskRecipe& recipe) {
    return tile && !pinned[*tile] &&
           plan.recipes.try_emplace(*tile, recipe).first->second == recipe;
  };
  std::map<MaskRecipe, std::uint32_t> added;
  const auto add = [&](const MaskRecipe& recipe) {
    const auto [tile, is_new] = added.try_emplace(recipe, plan.tile_count);
    if (is_new) plan.recipes[plan.tile_count++] = recipe;
    plan.changes_wed = true;
    return static_cast<std::uint16_t>(tile->second);
  };
  for (const std::uint32_t index : cells) {
    WedCell& cell = plan.base.cells[index];
    const auto overlay = static_cast<std::uint8_t>(std::countr_zero(cell.overlay_mask & ~1U));
    const MaskRecipe second{style == LiquidStyle::ee ? Part::liquid : Part::land, cell.frames[0],
                            cell.secondary, overlay};
    for (std::uint16_t& tile : cell.frames) {
      const MaskRecipe first{style == LiquidStyle::bg2 ? Part::whole : Part::land, tile,
                             cell.secondary, overlay};
      if (!keeps(tile, first)) tile = add(first);
    }
    // BG1 ignores the secondary tile. Putting the land there lets one WED serve every game.
    if (keeps(cell.secondary, second) || (style == LiquidStyle::bg1 && !cell.secondary)) continue;
    cell.secondary = style == LiquidStyle::bg1 ? std::nullopt : std::optional(add(second));
    plan.changes_wed = true;
  }
  if (added.empty() || plan.tile_count <= UINT16_MAX) return plan;
  return Error(codes::over_limit, {},
               concat("the new masks need ", plan.tile_count, " tiles, but a WED can number only ",
                      UINT16_MAX));
}

}  // namespace asset
