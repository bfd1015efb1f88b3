#pragma once

#include "cli/tool.hpp"

namespace asset::tisconv {

[[nodiscard]] cli::Command area_command();
[[nodiscard]] cli::Command check_command();
[[nodiscard]] cli::Command convert_command();
[[nodiscard]] cli::Command creature_command();
[[nodiscard]] cli::Command export_command();
[[nodiscard]] cli::Command extract_command();
[[nodiscard]] cli::Command import_command();
[[nodiscard]] cli::Command info_command();
[[nodiscard]] cli::Command rename_command();
[[nodiscard]] cli::Command renumber_command();

}  // namespace asset::tisconv
