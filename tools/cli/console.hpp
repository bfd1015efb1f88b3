#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/tool.hpp"

namespace asset::cli {

enum class Verbosity : std::uint8_t { quiet, normal, verbose };

/// Everything that goes to stderr: diagnostics as they come, and on a terminal a progress bar.
class Console final : public LogSink, public Progress {
 public:
  Console(std::string tool_name, Verbosity verbosity);

  void write(Diagnostic diagnostic) override;
  void begin(std::string_view stage, std::size_t steps) override;
  void step() override;

  /// Removes the bar, and says how many diagnostics were held back.
  void finish();

  /// Returns the exit code of the most serious error.
  [[nodiscard]] ExitCode exit_code() const { return exit_code_; }
  /// The warnings and errors seen.
  [[nodiscard]] Json diagnostics_json() const;

 private:
  using Clock = std::chrono::steady_clock;

  void erase_bar();

  std::string tool_name_;
  Verbosity verbosity_;
  std::optional<int> columns_;
  std::mutex mutex_;
  std::vector<Diagnostic> faults_;
  std::size_t printed_ = 0;
  std::size_t held_back_ = 0;
  ExitCode exit_code_ = done;

  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t steps_done_ = 0;
  Clock::time_point next_draw_;
  std::size_t bar_columns_ = 0;
};

}  // namespace asset::cli
