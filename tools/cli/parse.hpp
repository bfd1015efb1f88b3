#pragma once

#include <string>

#include "cli/tool.hpp"

namespace asset::cli {

struct CommandLine {
  /// Null when the user asked for help, the version or the like.
  const Command* command = nullptr;
  Arguments arguments;
  std::string reply;  ///< The text to print in that case.
};

/// Adds the flags that every command has. Fails with `codes::usage`.
[[nodiscard]] Result<CommandLine> parse_command_line(const Tool& tool,
                                                     std::span<const std::string> typed);

}  // namespace asset::cli
