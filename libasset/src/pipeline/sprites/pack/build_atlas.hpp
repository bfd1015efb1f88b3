#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset {

struct BuiltAtlas {
  PackedAtlas atlas;              ///< Of the first scale.
  std::vector<FormatCost> costs;  ///< Of its pages.
  /// Every file that the result consists of, written or unchanged, with the manifest last.
  std::vector<std::filesystem::path> outputs{};
  std::size_t changed = 0;
};

/// All of `atlaspack pack`: writes the pages, exports and manifest of each recipe and scale, or
/// nothing. Requires recipes that were gathered with these `flags`, and name their manifests.
[[nodiscard]] Result<std::vector<BuiltAtlas>> build_atlases(std::vector<PackRecipe> recipes,
                                                            std::span<const FlagValue> flags,
                                                            Job& job);

}  // namespace asset
