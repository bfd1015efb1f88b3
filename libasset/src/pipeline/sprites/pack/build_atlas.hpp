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

enum class PagesWanted : std::uint8_t {
  as_packed,  ///< Every format and companion, with the bytes that packing gives.
  to_draw     ///< Only the format that `load_atlas` takes, with the same pixels.
};

/// Returns the manifest and pages that `build_atlases` would write for the recipe's first scale.
/// It runs no exporter, and writes nothing.
[[nodiscard]] Result<FilesInMemory> build_atlas_in_memory(PackRecipe recipe,
                                                          std::span<const FlagValue> flags,
                                                          PagesWanted pages, Job& job);

}  // namespace asset
