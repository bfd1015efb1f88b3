#pragma once

#include "pipeline/sprites/pack/recipe/recipe.hpp"

namespace asset {

/// Reads the keys of `Setting::Scope::output` from the recipe's files, where no flag overrides
/// them.
void take_output_settings(PackRecipe& recipe, std::span<const FlagValue> flags);

/// Makes packing obey the exports and the format of the pages. What a setting merely allows is
/// given up with a warning; what it demands in vain fails.
[[nodiscard]] Result<void> settle_settings(PackSettings& settings, LogSink& log);

}  // namespace asset
