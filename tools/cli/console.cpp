#include "cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pipeline/base/system/system.hpp"

namespace asset::cli {
namespace {

using namespace std::chrono_literals;

// Beyond this many, one cause is likely repeating itself.
constexpr std::size_t max_printed = 200;

ExitCode exit_code_of(const Code& code) {
  return *code.id == 'S' ? system_refused : *code.id == 'U' ? wrong_command_line : wrong_input;
}

void print(const std::string& text) { system::print(system::Stream::errors, text); }

}  // namespace

Console::Console(std::string tool_name, Verbosity verbosity)
    : tool_name_(std::move(tool_name)),
      verbosity_(verbosity),
      columns_(verbosity == Verbosity::quiet ? std::nullopt : system::terminal_columns()),
      next_draw_(Clock::now() + 500ms) {}

void Console::write(Diagnostic diagnostic) {
  const std::lock_guard lock(mutex_);
  const Severity least = verbosity_ == Verbosity::quiet    ? Severity::error
                         : verbosity_ == Verbosity::normal ? Severity::warning
                                                           : Severity::info;
  const bool is_first_error = diagnostic.severity == Severity::error && exit_code_ == done;
  if (diagnostic.severity >= least) {
    if (printed_ < max_printed || verbosity_ == Verbosity::verbose || is_first_error) {
      erase_bar();
      print(concat(diagnostic.place.file.empty() ? tool_name_ + ": " : "", to_string(diagnostic),
                   '\n'));
      ++printed_;
    } else {
      ++held_back_;
    }
  }
  if (diagnostic.severity == Severity::error)
    exit_code_ = std::max(exit_code_, exit_code_of(diagnostic.code));
  if (diagnostic.severity >= Severity::warning) faults_.push_back(std::move(diagnostic));
}

void Console::begin(std::string_view stage, std::size_t steps) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  steps_ = std::max<std::size_t>(steps, 1);
  steps_done_ = 0;
}

void Console::step() {
  if (!columns_) return;
  const std::lock_guard lock(mutex_);
  steps_done_ = std::min(steps_done_ + 1, steps_);
  const Clock::time_point now = Clock::now();
  if (now < next_draw_ || steps_ == 0) return;
  next_draw_ = now + 50ms;
  constexpr std::size_t width = 30;
  const std::string filled(width * steps_done_ / steps_, '#');
  const std::string bar =
      fmt::format("{:<12} [{:<{}}] {:3}%", stage_, filled, width, 100 * steps_done_ / steps_);
  // Spaces erase, since the older consoles of Windows know no escape sequence.
  const std::string shown = bar.substr(0, *columns_ - 1);
  print(fmt::format("\r{:<{}}", shown, std::exchange(bar_columns_, shown.size())));
}

void Console::erase_bar() {
  if (bar_columns_ != 0)
    print(concat('\r', std::string(std::exchange(bar_columns_, 0), ' '), '\r'));
}

void Console::finish() {
  const std::lock_guard lock(mutex_);
  erase_bar();
  if (held_back_ != 0) print(concat(tool_name_, ": ", held_back_, " more; -v prints them all\n"));
  held_back_ = 0;
}

Json Console::diagnostics_json() const {
  std::vector<Json> items;
  for (const Diagnostic& fault : faults_) {
    JsonObject item;
    item.add("severity", to_string(fault.severity)).add("code", fault.code.id);
    if (!fault.place.file.empty()) item.add("file", fault.place.file);
    if (fault.place.line != 0) item.add("line", fault.place.line);
    if (!fault.place.json_path.empty()) item.add("path", fault.place.json_path);
    if (fault.place.byte_offset) item.add("offset", *fault.place.byte_offset);
    item.add("cause", fault.cause)
        .add("remedy", fault.remedy.empty() ? fault.code.remedy : fault.remedy);
    items.push_back(item);
  }
  return Json::list(items);
}

}  // namespace asset::cli
