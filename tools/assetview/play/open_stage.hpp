#pragma once

#include <algorithm>
#include "cli/arguments.hpp"
#include "preview/scene/art.hpp"
#include "preview/scene/stage.hpp"

namespace asset::view {

/// The stage of the operand `FILE`, whose content tells its kind.
[[nodiscard]] Result<std::unique_ptr<Stage>> open_stage(const cli::Arguments& arguments,
                                                        const StageSource& source);

/// All clips side by side with their names, and below them the pages.
[[nodiscard]] std::unique_ptr<Stage> stage_atlas(SharedArt art, SharedArt labels);

}  // namespace asset::view
