#pragma once

#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// A picture scaled, cleared and trimmed as `settings` ask. It has no name yet.
[[nodiscard]] Result<SourceSprite> make_sprite(Image image, const PackSettings& settings);

/// The same for `pixels` at the offset of `frame`, whose name and geometry it keeps.
[[nodiscard]] Result<SourceSprite> make_sprite(Frame frame, Image pixels,
                                               const PackSettings& settings);

/// Requires that the pixels lie on the canvas.
[[nodiscard]] Image on_canvas(Image pixels, Point offset, Size canvas);

}  // namespace asset
