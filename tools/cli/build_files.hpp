#pragma once

#include "cli/tool.hpp"

namespace asset::cli {

/// Validates the build flags before a command changes anything.
[[nodiscard]] Result<void> check_build_flags(const Arguments& arguments);

/// Writes the depfile and the stamp that the flags ask for, after a command has succeeded.
[[nodiscard]] Result<void> write_build_files(const Arguments& arguments, const Outcome& outcome,
                                             Job& job);

}  // namespace asset::cli
