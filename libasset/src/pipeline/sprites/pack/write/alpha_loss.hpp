#pragma once

#include <span>

#include "pipeline/sprites/import/source_sprite.hpp"
#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// Reports the sprites whose alpha one of the formats cannot hold.
void report_alpha_loss(std::span<const SourceSprite> sprites, const PackSettings& settings,
                       LogSink& log);

}  // namespace asset
