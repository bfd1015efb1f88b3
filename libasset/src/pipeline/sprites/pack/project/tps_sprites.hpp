#pragma once

// The sprites of a `.tps`: its files and folders, and what it says of single sprites.

#include "pipeline/sprites/pack/project/recipe_draft.hpp"
#include "pipeline/sprites/pack/project/tps_value.hpp"

namespace asset {

inline constexpr std::string_view normal_map_suffix = "_n";

struct TpsSpriteOptions {
  std::filesystem::path folder;  ///< Of the project.
  /// The patterns of its own pages, which are no sprites even if they lie among them.
  std::vector<std::filesystem::path> pages;
  bool keep_extension = false;
  bool writes_pivots = false;
  bool writes_paddings = false;
  bool has_normal_maps = false;
};

void add_tps_sprites(const TpsValue& settings, const TpsSpriteOptions& options, RecipeDraft& draft,
                     Job& job);

}  // namespace asset
