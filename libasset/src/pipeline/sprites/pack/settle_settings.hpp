#pragma once

#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Reads the keys of `Setting::Scope::output` from the recipe's files, where no flag overrides
/// them.
void take_output_settings(PackRecipe& recipe, std::span<const FlagValue> flags);

/// Adapts the settings to the exports and the page format. Turns off an unsupported optimisation
/// with a warning, and fails if a required setting is not supported.
[[nodiscard]] Result<void> settle_settings(PackSettings& settings, LogSink& log);

}  // namespace asset
