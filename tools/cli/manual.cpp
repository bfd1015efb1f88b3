#include "cli/manual.hpp"

#include <array>

#include "cli/common_flags.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  for (const char c : text) escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return escaped;
}

std::string roff_flags(std::span<const Flag> flags) {
  std::string text;
  for (const Flag& flag : flags) {
    text += concat(".TP\n\\fB", roff(join(split(flag.names, ','), ", ")), "\\fR",
                   flag.value_name.empty() ? "" : concat(" \\fI", roff(flag.value_name), "\\fR"),
                   '\n', roff(flag.help), flag.required ? " (required)\n" : "\n");
  }
  return text;
}

std::vector<Flag> all_flags(const Command& command) {
  std::vector<Flag> flags = command.flags;
  flags.insert(flags.end(), common_flags().begin(), common_flags().end());
  flags.push_back({"-h,--help", "", "Print the flags, and examples"});
  return flags;
}

std::string command_names(const Tool& tool) {
  std::string names;
  for (const Command& command : tool.commands) names += command.name + ' ';
  return names + "--help --version";
}

// The words of a value such as `tight|grid`; none for one such as `N|WxH`.
std::string choices_of(const Flag& flag) {
  if (flag.value_name.find('|') == std::string::npos ||
      flag.value_name != lower_ascii(flag.value_name))
    return {};
  return join(split(flag.value_name, '|'), " ");
}

// Both shells read this the same way.
std::string in_apostrophes(std::string_view text) {
  return concat('\'', join(split(text, '\''), R"('\'')"), '\'');
}

std::string bash_completion(const Tool& tool) {
  std::string flags, choices;
  for (const Command& command : tool.commands) {
    flags += concat("      ", command.name, ") words='");
    for (const Flag& flag : all_flags(command)) {
      flags += concat(long_name(flag), ' ');
      if (choices_of(flag).empty()) continue;
      choices += concat("      '", command.name, ' ', long_name(flag), "') words='",
                        choices_of(flag), "' ;;\n");
    }
    flags += "' ;;\n";
  }
  return concat(
      "_", tool.name, "() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n",
      "  if ((COMP_CWORD == 1)); then\n    words='", command_names(tool), "'\n",
      "  elif [[ $word == -* ]]; then\n    case ${COMP_WORDS[1]} in\n", flags,
      "    esac\n  else\n    case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}\" in\n", choices,
      "    esac\n  fi\n  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n",
      "complete -o default -F _", tool.name, ' ', tool.name, '\n');
}

std::string zsh_completion(const Tool& tool) {
  std::string text = concat("#compdef ", tool.name, "\nif ((CURRENT == 2)); then\n  compadd -- ",
                            command_names(tool), "\n  return\nfi\nshift words\n((CURRENT--))\n",
                            "case $words[1] in\n");
  for (const Command& command : tool.commands) {
    text += concat("  ", command.name, ") _arguments");
    for (const Flag& flag : all_flags(command)) {
      const std::string value = flag.value_name.empty() ? ""
                                : choices_of(flag).empty()
                                    ? ":value:_files"
                                    : concat(":value:(", choices_of(flag), ')');
      text += " \\\n    " + in_apostrophes(concat('*', long_name(flag), '[',
                                                  join(split(flag.help, ']'), "\\]"), ']', value));
    }
    text += " \\\n    '*:file:_files' ;;\n";
  }
  return text + "esac\n";
}

std::string fish_completion(const Tool& tool) {
  std::string text;
  for (const Command& command : tool.commands) {
    text += concat("complete -c ", tool.name, " -f -n __fish_use_subcommand -a ", command.name,
                   " -d ", in_apostrophes(command.summary), '\n');
    for (const Flag& flag : all_flags(command)) {
      text += concat("complete -c ", tool.name, " -n '__fish_seen_subcommand_from ", command.name,
                     "' -l ", long_name(flag).substr(2), flag.value_name.empty() ? "" : " -r",
                     choices_of(flag).empty() ? "" : " -f -a " + in_apostrophes(choices_of(flag)),
                     " -d ", in_apostrophes(flag.help), '\n');
    }
  }
  return text;
}

}  // namespace

std::string man_page(const Tool& tool, std::string_view version) {
  std::string text = concat(".TH ", upper_ascii(tool.name), " 1 \"\" \"libasset ", version,
                            "\"\n.nh\n.ad l\n.SH NAME\n", tool.name, " \\- ", roff(tool.summary),
                            "\n.SH SYNOPSIS\n");
  for (const Command& command : tool.commands) {
    text += concat("\\fB", tool.name, ' ', command.name, "\\fR");
    for (const Operand& operand : command.operands)
      text += concat(" \\fI", roff(operand.name), "\\fR", operand.repeatable ? "..." : "");
    text += " [\\fIflags\\fR]\n.br\n";
  }
  for (const Command& command : tool.commands) {
    text += concat(".SH ", upper_ascii(command.name), '\n', roff(command.summary), ".\n");
    for (const Operand& operand : command.operands)
      text += concat(".TP\n\\fI", roff(operand.name), "\\fR\n", roff(operand.help), '\n');
    text += roff_flags(command.flags) + ".PP\nExamples:\n";
    for (const std::string& example : command.examples) text += ".IP\n" + roff(example) + '\n';
  }
  return concat(text, ".SH FLAGS OF EVERY COMMAND\n", roff_flags(common_flags()),
                ".SH EXIT STATUS\n0 done; 1 the input is wrong; 2 the command line is wrong; 3 the "
                "system refused.\n.SH SEE ALSO\nThe manual of libasset, in share/doc/libasset.\n");
}

Result<std::string> completion_script(const Tool& tool, std::string_view shell) {
  constexpr std::array<std::string_view, 3> shells{"bash", "zsh", "fish"};
  constexpr std::array writers{bash_completion, zsh_completion, fish_completion};
  const Result<std::size_t> chosen = parse_choice(shell, shells);
  if (!chosen) return for_flag("--completion", chosen.error());
  return writers[*chosen](tool);
}

}  // namespace asset::cli
