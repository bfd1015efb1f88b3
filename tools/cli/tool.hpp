#pragma once

// A tool is a table of commands. Each command takes flags in, makes a library call and gives a
// report back; everything that the tools do alike happens here.

#include <filesystem>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "pipeline/base/job/job.hpp"
#include "pipeline/base/output/json_writer.hpp"

namespace asset::cli {

struct Flag {
  std::string names;       ///< `--padding` or `-o,--output`. The last is its name in `Arguments`.
  std::string value_name;  ///< Empty for a switch.
  std::string help;
  bool required = false;
  bool value_optional = false;  ///< Given alone, its value is empty.
};

struct Operand {
  std::string name;  ///< `ATLAS`; also its name in `Arguments`.
  std::string help;
  bool repeatable = false;
  bool required = true;
  bool names_files = true;  ///< On Windows its wildcards are then expanded.
  bool is_built = false;
};

/// An operand that names a tool's output, and not a source file.
[[nodiscard]] inline Operand built_file(std::string name, std::string help) {
  return {.name = std::move(name), .help = std::move(help), .is_built = true};
}

struct Outcome {
  std::string summary{};  ///< One line; `-q` and `--json` leave it out.
  std::string listing{};  ///< Lines that the user asked for, on stdout; `--json` leaves them out.
  JsonObject json{};      ///< What `--json` prints, beside `ok` and `diagnostics`.
  std::vector<Json> json_lines{};  ///< When not empty, `--json` prints these instead, one a line.
  std::filesystem::path main_output{};       ///< The depfile's target when there is no stamp.
  std::vector<std::string> summary_lines{};  ///< One for each file of a folder, before the summary.
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Operand> operands;
  std::vector<Flag> flags;
  std::vector<std::string> examples;
  /// The run fails when this does, and also when it has put an error in the job's log.
  Result<Outcome> (*run)(const Arguments& arguments, Job& job);
};

struct Tool {
  std::string name;
  std::string summary;
  std::vector<Command> commands;
  std::string default_command{};  ///< Runs when a file stands in the place of a command.
};

enum ExitCode : int { done = 0, wrong_input = 1, wrong_command_line = 2, system_refused = 3 };

/// The whole of `main`.
[[nodiscard]] int run_tool(const Tool& tool, int argc, const char* const* argv);

}  // namespace asset::cli
