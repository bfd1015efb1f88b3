#pragma once

#include "cli/tool.hpp"

namespace asset::view {

[[nodiscard]] cli::Command area_command();
[[nodiscard]] cli::Command atlas_command();
[[nodiscard]] cli::Command clip_command();
[[nodiscard]] cli::Command map_command();
[[nodiscard]] cli::Command play_command();
[[nodiscard]] cli::Command scene_command();
[[nodiscard]] cli::Command trace_command();

}  // namespace asset::view
