#pragma once

#include "pipeline/import/source_sprite.hpp"
#include "pipeline/pack/settings.hpp"

namespace asset {

/// A picture scaled, cleared and trimmed as `settings` ask. It has no name yet.
[[nodiscard]] Result<SourceSprite> make_sprite(Image image, const PackSettings& settings);

}  // namespace asset
