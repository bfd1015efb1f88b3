#pragma once

#include "pipeline/sprites/pack/place/placement.hpp"
#include "pipeline/sprites/pack/write/packed_atlas.hpp"
#include "pipeline/sprites/pack/write/page_files.hpp"

namespace asset {

/// What a sprite without the map `name` has in its place.
[[nodiscard]] Image absent_companion(std::string_view name, Size size);

/// Moves the companions out of the pieces, and onto pages of the same layout.
[[nodiscard]] CompanionPages compose_companions(std::span<Piece> pieces, const Placement& placement,
                                                const PackSettings& settings,
                                                const Workers& workers);

/// Encodes them in each format, adds the files to `outputs`, and adds what they take to `costs`.
/// Requires that the manifest names the files.
[[nodiscard]] Result<void> add_companion_files(PackedAtlas& atlas,
                                               const std::filesystem::path& folder,
                                               const PackSettings& settings, OutputSet& outputs,
                                               std::span<FormatCost> costs, Job& job);

}  // namespace asset
