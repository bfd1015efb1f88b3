#pragma once

// What is generated from a tool's table of commands, so that it cannot differ from `--help`.

#include <asset/core/result.hpp>
#include <string>
#include <string_view>

#include "cli/tool.hpp"

namespace asset::cli {

/// In roff, for section 1.
[[nodiscard]] std::string man_page(const Tool& tool, std::string_view version);

/// For `bash`, `zsh` or `fish`. Fails with `codes::usage`.
[[nodiscard]] Result<std::string> completion_script(const Tool& tool, std::string_view shell);

}  // namespace asset::cli
