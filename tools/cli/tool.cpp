#include "cli/tool.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "cli/build_files.hpp"
#include "cli/common_flags.hpp"
#include "cli/console.hpp"
#include "cli/parse.hpp"
#include "cli/remedy_sink.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/file_watch.hpp"
#include "pipeline/base/job/passed_over.hpp"

namespace asset::cli {
namespace {

namespace fs = std::filesystem;

std::string describe_command(const CommandLine& line) {
  std::string text = line.command->name;
  const auto add = [&](std::string_view name) {
    if (line.arguments.has(name)) text += concat(' ', name);
    for (const std::string& value : line.arguments.all(name)) text += concat(' ', value);
  };
  for (const Operand& operand : line.command->operands) add(operand.name);
  for (const Flag& flag : line.command->flags) add(long_name(flag));
  return text;
}

Result<Outcome> run_and_account(const CommandLine& line, Job& job) {
  job.retry.command = describe_command(line);
  Result<Outcome> outcome = line.command->run(line.arguments, job);
  if (job.retry.is_done) return Outcome{.summary = "finished the run that was interrupted"};
  if (!outcome) return outcome;
  report_passed_over(job);
  if (const std::size_t count = job.inputs.unused_count(); count > 0) {
    outcome->summary +=
        concat("; ", count_of(static_cast<std::int64_t>(count), "file"), " passed over");
    outcome->json.add("passedOver", count);
  }
  return outcome;
}

// Whatever goes wrong ends up in `console`. An outcome may come with errors, as a check's does.
std::optional<Outcome> run_command(const CommandLine& line, Console& console, FileWatch* watch) {
  const Arguments& arguments = line.arguments;
  const auto threads = arguments.integer("--jobs", 0, 1024, 0);
  if (const Result<void> fit = threads ? check_build_flags(arguments) : threads.error(); !fit) {
    fit.error().write_to(console);
    return std::nullopt;
  }
  RemedySink remedy_sink(*line.command, arguments, console);
  Job job(remedy_sink, console,
          {static_cast<unsigned>(*threads), arguments.has("--strict"), arguments.has("--force")});
  job.inputs.report_to(watch);
  try {
    Result<Outcome> outcome = run_and_account(line, job);
    if (outcome) {
      if (!job.log.verdict()) return *std::move(outcome);
      const Result<void> written = write_build_files(arguments, *outcome, job);
      if (written) return *std::move(outcome);
      outcome = written.error();
    }
    outcome.error().write_to(job.log);
  } catch (const std::bad_alloc&) {
    Error(codes::out_of_memory).write_to(console);
  } catch (const std::length_error&) {
    Error(codes::out_of_memory).write_to(console);
  } catch (const fs::filesystem_error& refusal) {
    console.error(codes::read_refused, {to_utf8(refusal.path1())}, refusal.code().message());
  }
  return std::nullopt;
}

std::string json_report(const std::optional<Outcome>& outcome, const Console& console, bool ok) {
  std::string text;
  if (outcome && ok && !outcome->json_lines.empty()) {
    for (const Json& line : outcome->json_lines) text += line.text() + '\n';
    return text;
  }
  JsonObject report;
  report.add("ok", ok);
  if (outcome) report.add_all(outcome->json);
  return Json(report.add("diagnostics", console.diagnostics_json())).text() + '\n';
}

int print_and_exit(const std::string& text, ExitCode code, Console& console) {
  if (!system::print(system::Stream::output, text)) {
    console.error(codes::write_refused, {}, "cannot write to the standard output");
    return system_refused;
  }
  return code;
}

int run_once(const Tool& tool, const CommandLine& line, FileWatch* watch) {
  const bool quiet = line.arguments.has("--quiet");
  Console console(tool.name, quiet                             ? Verbosity::quiet
                             : line.arguments.has("--verbose") ? Verbosity::verbose
                                                               : Verbosity::normal);
  if (line.command == nullptr) return print_and_exit(line.reply, done, console);

  const std::optional<Outcome> outcome = run_command(line, console, watch);
  console.finish();
  const ExitCode code = outcome ? console.exit_code() : std::max(console.exit_code(), wrong_input);
  std::string text;
  if (line.arguments.has("--json")) {
    text = json_report(outcome, console, code == done);
  } else if (outcome) {
    text = outcome->listing;
    for (const std::string& each : outcome->summary_lines)
      text += quiet ? "" : printable(each) + '\n';
    if (!quiet && !outcome->summary.empty()) text += printable(outcome->summary) + '\n';
  }
  return print_and_exit(text, code, console);
}

}  // namespace

int run_tool(const Tool& tool, int argc, const char* const* argv) {
  const std::vector<std::string> words = system::command_line({argv, argv + argc});
  const Result<CommandLine> line = parse_command_line(tool, words);
  if (!line) {
    Console console(tool.name, Verbosity::normal);
    line.error().write_to(console);
    const bool wants_json = std::find(words.begin(), words.end(), "--json") != words.end();
    return print_and_exit(wants_json ? json_report(std::nullopt, console, false) : "",
                          wrong_command_line, console);
  }
  if (line->command == nullptr || !line->arguments.has("--watch"))
    return run_once(tool, *line, nullptr);
  while (true) {
    FileWatch watch;
    const int code = run_once(tool, *line, &watch);
    // No change to a file can fix a wrong command line.
    if (code == wrong_command_line) return code;
    watch.wait_for_change();
  }
}

}  // namespace asset::cli
