#pragma once

// libGDX sets filters, wrapping and the pixel format by page, so sprites that differ in those must
// not share one.

#include "pipeline/sprites/pack/pack_atlas.hpp"

namespace asset {

/// Returns each sprite's traits, with its input's settings in place of what its file states.
[[nodiscard]] std::vector<GdxTraits> libgdx_traits(const PackRecipe& recipe,
                                                   std::span<const SourceSprite> sprites);

[[nodiscard]] bool needs_texture_groups(std::span<const GdxTraits> traits,
                                        const PackSettings& settings);

/// As `pack_sprites`, with pages of their own for the sprites of each `GdxTexture`.
[[nodiscard]] Result<PackedAtlas> pack_texture_groups(std::vector<SourceSprite> sprites,
                                                      std::vector<Clip> clips,
                                                      std::span<const GdxTraits> traits,
                                                      const PackSettings& settings, Job& job);

}  // namespace asset
