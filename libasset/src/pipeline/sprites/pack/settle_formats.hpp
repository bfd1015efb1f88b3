#pragma once

#include "pipeline/sprites/pack/recipe/settings.hpp"

namespace asset {

/// Adapts the other settings to the formats of the pages. Fails if they contradict each other, or
/// if an export can load none of the formats.
[[nodiscard]] Result<void> settle_formats(PackSettings& settings, LogSink& log);

/// For settings that came from flags alone: returns the error with the code of a wrong command
/// line.
[[nodiscard]] Result<void> as_usage_error(const Result<void>& settled);

/// Fails if pages of these formats would show where sprites are cut.
[[nodiscard]] Result<void> check_pieces(const PackSettings& settings);

}  // namespace asset
