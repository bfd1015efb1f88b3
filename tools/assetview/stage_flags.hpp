#pragma once

// The flags that `scene` and `play` share.

#include "cli/arguments.hpp"
#include "preview/scene/stage.hpp"

namespace asset::view {

/// `--time`, or 0.
[[nodiscard]] Result<std::int64_t> read_stage_time_us(const cli::Arguments& arguments);
/// Where a scene's paths start.
[[nodiscard]] std::filesystem::path scene_folder(const cli::Arguments& arguments,
                                                 const std::filesystem::path& scene);
/// Fails if `--overlay` names one that the stage does not have.
[[nodiscard]] Result<void> check_overlay(const cli::Arguments& arguments, const Stage& stage);

}  // namespace asset::view
