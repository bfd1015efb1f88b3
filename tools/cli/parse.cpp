// The only file that includes CLI11, which is slow to compile.

#include "cli/parse.hpp"

#include <CLI/CLI.hpp>

#include "cli/common_flags.hpp"
#include "cli/manual.hpp"
#include "cli/wildcards.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/system/disk.hpp"

namespace asset::cli {
namespace {

// CLI11's footer is not used, because newer versions reflow its lines.
std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

void declare_flag(CLI::App& app, const Flag& flag, const std::string& group) {
  if (flag.value_name.empty()) {
    app.add_flag(flag.names, flag.help)->disable_flag_override()->group(group);
    return;
  }
  CLI::Option* option = app.add_option(flag.names, flag.help)->type_name(flag.value_name);
  if (flag.value_optional) option->expected(0, 1);
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->required(flag.required)
      ->group(group);
}

void declare_command(CLI::App& parent, const Command& command) {
  CLI::App& app = *parent.add_subcommand(command.name, command.summary);
  app.group("Commands");
  for (const Operand& operand : command.operands) {
    CLI::Option* option = app.add_option(operand.name, operand.help)->required(operand.required);
    if (operand.repeatable) option->expected(1, -1)->allow_extra_args();
  }
  for (const Flag& flag : command.flags) declare_flag(app, flag, "Options");
  for (const Flag& flag : common_flags()) declare_flag(app, flag, "Common options");
}

Arguments collect(const CLI::App& app, const Command& command) {
  Arguments arguments;
  const auto take = [&](const std::string& name) {
    const CLI::Option& option = *app.get_option(name);
    if (option.count() != 0) arguments.set(name, option.results());
  };
  for (const Operand& operand : command.operands) take(operand.name);
  for (const auto* flags : {&command.flags, &common_flags()}) {
    for (const Flag& flag : *flags) take(std::string(long_name(flag)));
  }
  return arguments;
}

Error unexpected_word(const Tool& tool, const Command* command, const std::string& word) {
  const bool is_flag = word.starts_with('-');
  std::vector<std::string_view> known;
  if (command == nullptr) {
    for (const Command& each : tool.commands) known.push_back(each.name);
  } else if (is_flag) {
    for (const auto* flags : {&command->flags, &common_flags()}) {
      for (const Flag& flag : *flags) known.push_back(long_name(flag));
    }
  }
  const std::string_view name = split(word, '=').front();
  const std::string nearest = suggest(name, known);
  if (command != nullptr) {
    return {codes::usage,
            {},
            (is_flag ? "unknown flag " : "one argument too many: ") + in_quotes(word),
            nearest};
  }
  return {codes::usage,
          {},
          "expected a command first, but found " + in_quotes(word),
          nearest.empty() ? "the commands are " + join(known, ", ") : nearest};
}

// A script's unset variable gives an empty path, which would mean the working folder.
Result<void> refuse_empty_paths(const Command& command, const Arguments& arguments) {
  std::vector<std::string_view> names;
  names.reserve(command.operands.size());
  for (const Operand& operand : command.operands) names.push_back(operand.name);
  for (const auto* flags : {&command.flags, &common_flags()}) {
    for (const Flag& flag : *flags) {
      if (long_name(flag) == "--output" || flag.value_name == "FILE")
        names.push_back(long_name(flag));
    }
  }
  for (const std::string_view name : names) {
    for (const std::string& value : arguments.all(name)) {
      if (value.empty()) return Error(codes::usage, {}, concat(name, " is empty"));
    }
  }
  return {};
}

// In `--color-key art`, a flag whose value is optional takes what was meant as an operand.
std::string swallowed_operand(const Command& command, const Arguments& arguments) {
  if (command.operands.empty() || arguments.has(command.operands.front().name)) return {};
  for (const Flag& flag : command.flags) {
    const std::string value = arguments.text(long_name(flag));
    if (flag.value_optional && !value.empty())
      return concat(long_name(flag), " took ", in_quotes(value), " as its value, so put it last");
  }
  return {};
}

const Command* chosen_command(const Tool& tool, const CLI::App& app) {
  for (const Command& command : tool.commands) {
    if (app.get_subcommand(command.name)->count() != 0) return &command;
  }
  return nullptr;
}

// A word that is neither on the disk nor looks like a path is more likely a mistyped command.
std::vector<std::string> with_default_command(const Tool& tool,
                                              std::span<const std::string> words) {
  std::vector<std::string> all(words.begin(), words.end());
  if (tool.default_command.empty() || all.size() < 2 || all[1].starts_with('-') ||
      std::ranges::count(tool.commands, all[1], &Command::name) != 0)
    return all;
  if (all[1].find_first_of("./\\") != std::string::npos || is_there(path_from_utf8(all[1])))
    all.insert(all.begin() + 1, tool.default_command);
  return all;
}

}  // namespace

Result<CommandLine> parse_command_line(const Tool& tool, std::span<const std::string> typed) {
  const std::vector<std::string> words = with_default_command(tool, typed);
  CLI::App app(tool.summary, tool.name);
  app.allow_windows_style_options(false);  // `/art` is a path.
  app.allow_extras()->require_subcommand(0, 1);
  app.get_formatter()->column_width(30);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  std::vector<std::string> examples;
  for (const Command& command : tool.commands) {
    declare_command(app, command);
    examples.push_back(command.examples.front());
  }
  app.set_version_flag("--version", tool.name + " " ASSET_VERSION);
  const CLI::Option* manual = app.add_flag("--manual")->description("Print the man page");
  const CLI::Option* shell =
      app.add_option("--completion", "Print the completion of bash, zsh or fish")
          ->type_name("SHELL");

  std::optional<std::string> fault;
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend() - (words.empty() ? 0 : 1)));
  } catch (const CLI::CallForVersion& version) {
    return CommandLine{.reply = concat(version.what(), '\n')};
  } catch (const CLI::CallForHelp&) {
    if (const Command* asked = chosen_command(tool, app)) examples = asked->examples;
    return CommandLine{.reply = concat(trim(app.help()), "\n\n", examples_text(examples), '\n')};
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  if (!fault && manual->count() != 0) return CommandLine{.reply = man_page(tool, ASSET_VERSION)};
  if (!fault && shell->count() != 0) {
    ASSET_TRY(std::string script, completion_script(tool, shell->results().back()));
    return CommandLine{.reply = std::move(script)};
  }
  const Command* command = chosen_command(tool, app);
  for (const std::string& word : app.remaining(false)) {
    if (word != "--") return unexpected_word(tool, nullptr, word);
  }
  if (command == nullptr) return Error(codes::usage, {}, fault.value_or("no command was given"));
  const CLI::App& chosen = *app.get_subcommand(command->name);
  // An unknown flag is the likelier cause of any other fault, so it is named first.
  for (const std::string& word : chosen.remaining()) {
    if (word != "--") return unexpected_word(tool, command, word);
  }
  Arguments arguments = collect(chosen, *command);
  if (fault) return Error(codes::usage, {}, *fault, swallowed_operand(*command, arguments));
  ASSET_CHECK(refuse_empty_paths(*command, arguments));
  if (system::is_windows) ASSET_CHECK(expand_wildcards(*command, arguments));
  return CommandLine{command, std::move(arguments)};
}

}  // namespace asset::cli
