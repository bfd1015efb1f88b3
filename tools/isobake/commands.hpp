#pragma once

#include "cli/tool.hpp"

namespace asset::isobake {

[[nodiscard]] cli::Command bake_command();
[[nodiscard]] cli::Command check_command();
[[nodiscard]] cli::Command info_command();
[[nodiscard]] cli::Command query_command();

}  // namespace asset::isobake
