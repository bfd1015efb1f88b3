#pragma once

#include <asset/core/result.hpp>

#include "cli/tool.hpp"

namespace asset::cli {

/// Expands `*` and `?` in file operands, which Windows shells leave to each program. Ignores letter
/// case and hidden names. A pattern that matches nothing stays as it is.
[[nodiscard]] Result<void> expand_wildcards(const Command& command, Arguments& arguments);

}  // namespace asset::cli
