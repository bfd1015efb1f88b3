#pragma once

#include <asset/core/result.hpp>

#include "cli/tool.hpp"

namespace asset::cli {

/// Does to the operands that name files what the shells of Windows leave to each program: expands
/// `*` and `?` in any letter case, past hidden names. A pattern that matches nothing stays.
[[nodiscard]] Result<void> expand_wildcards(const Command& command, Arguments& arguments);

}  // namespace asset::cli
