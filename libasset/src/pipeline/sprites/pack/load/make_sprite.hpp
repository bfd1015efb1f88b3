#pragma once

#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Scales and trims an image, and clears its hidden colour. The sprite has no name yet. Fails
/// before a costly enlargement whose result cannot fit a page.
[[nodiscard]] Result<SourceSprite> make_sprite(Image image, const PackSettings& settings);

/// Does the same for `pixels` at the offset of `frame`, and keeps the frame's name and geometry.
[[nodiscard]] Result<SourceSprite> make_sprite(Frame frame, Image pixels,
                                               const PackSettings& settings);

/// Gives their margins back to the sprites that must keep them, and trims the others by their
/// input's threshold. Call it once the nine-slices are known.
void settle_margins(const PackRecipe& recipe, std::span<SourceSprite> sprites);

/// The warning for an image that has colour but came out empty.
[[nodiscard]] Diagnostic invisible_image_warning(std::string file, bool by_color_key);

/// Requires that the pixels lie on the canvas.
[[nodiscard]] Image on_canvas(Image pixels, Point offset, Size canvas);

}  // namespace asset
