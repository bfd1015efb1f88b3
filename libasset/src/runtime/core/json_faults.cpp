#include "core/json_faults.hpp"

#include <algorithm>
#include <optional>

#include "core/text.hpp"

namespace asset {
namespace {

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

// The ASCII word or number that `text` starts with.
std::string_view leading_word(std::string_view text) {
  constexpr std::size_t max_length = 40;
  text = text.substr(0, max_length);
  return text.substr(0, text.find_first_not_of(
                            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$+-."));
}

// `U+00A0`.
std::string unicode_name(char32_t character) {
  std::string digits;
  for (; character != 0 || digits.size() < 4; character >>= 4)
    digits.insert(0, 1, "0123456789ABCDEF"[character & 15]);
  return "U+" + digits;
}

// Names the first token of `text`, which must not be empty.
std::string describe_token(std::string_view text) {
  if (const std::string_view word = leading_word(text); !word.empty())
    return concat('`', word, '`');
  if (text.front() == '"') {
    const std::string_view word = leading_word(text.substr(1));
    return text.substr(1 + word.size()).starts_with('"') ? in_quotes(word) : "text in quotes";
  }
  const char32_t character = take_code_point(text).value_or(0);
  if (character > ' ' && character < 0x7F) return concat('`', static_cast<char>(character), '`');
  return "the character " + unicode_name(character);
}

char closing_of(const JsonStop& stop) { return stop.open == JsonKind::array ? ']' : '}'; }

std::string describe_container(const JsonStop& stop) {
  return concat(stop.open == JsonKind::array ? "the list" : "the object", " that opens on line ",
                stop.open_line);
}

JsonFault explain_end(const JsonStop& stop) {
  constexpr std::string_view or_restore = ", or restore the file if it was cut short";
  if (stop.expected == JsonExpected::character)
    return {"the file ends within quotes", concat("add the closing quote", or_restore)};
  if (stop.open == JsonKind::absent) return {"the file holds no value", "write one, such as {}"};
  return {"the file ends within " + describe_container(stop),
          concat("add the missing `", closing_of(stop), '`', or_restore)};
}

JsonFault explain_character(const JsonStop& stop) {
  if (stop.rest.starts_with("\\u")) {
    return {concat("`\\", leading_word(stop.rest.substr(1, 5)), "` names no character"),
            "write the character itself, or / or \\\\ for a backslash"};
  }
  if (stop.rest.starts_with('\\'))
    return {"a backslash starts no known escape", "write / or \\\\ for a backslash"};
  if (!starts_with_one_of(stop.rest, "\r\n")) {
    return {describe_token(stop.rest) + " stands within quotes",
            "remove it, or write \\t for a tab"};
  }
  return {"the line ends within quotes", "add the closing quote, or write \\n for a line break"};
}

// Syntax from other languages, which is invalid anywhere in JSON.
std::optional<JsonFault> explain_foreign_syntax(const JsonStop& stop) {
  std::string_view rest = stop.rest;
  if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>"))
    return JsonFault{"the marks of a merge conflict are still here", "resolve the conflict"};
  const bool typed = stop.syntax == JsonSyntax::typed;
  if (typed && rest.starts_with("/*")) return JsonFault{"a comment never ends", "close it with */"};
  if (typed && rest.starts_with('#')) return JsonFault{"`#` starts no comment", "write //"};
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
    return JsonFault{"this kind of file cannot hold comments", "remove the comment"};
  const char32_t character = take_code_point(rest).value_or(0);
  if (character == '\'')
    return JsonFault{"text is in single quotes", "use straight double quotes (\")"};
  if (character < ' ' || character >= 0x7F) {
    return JsonFault{describe_token(stop.rest) + " stands outside quotes",
                     "remove it, though it may be invisible, or put its text in quotes"};
  }
  return std::nullopt;
}

JsonFault explain_value(const JsonStop& stop) {
  const std::string found = describe_token(stop.rest);
  const std::string word = lower_ascii(leading_word(stop.rest));
  if (word.empty()) {
    return {"expected a value, but found " + found, stop.previous == ':'
                                                        ? "write one after the colon"
                                                        : "remove it, or put text in quotes"};
  }
  if (starts_with_one_of(word, "0123456789+-.")) {
    return {found + " is not a number",
            "write numbers like 12, -0.5 or 1e3, and text in double quotes"};
  }
  if (word == "true" || word == "false" || word == "null")
    return {found + " has capitals", "write " + word};
  return {found + " is not a value", "put text in double quotes, or write true, false or null"};
}

JsonFault explain_key(const JsonStop& stop) {
  const std::string found = describe_token(stop.rest);
  if (!leading_word(stop.rest).empty())
    return {concat("the key ", found, " has no quotes"), "put it in double quotes"};
  return {concat("expected a key of ", describe_container(stop), ", but found ", found),
          "write a key in double quotes, or close that object with `}`"};
}

JsonFault explain_separator(const JsonStop& stop) {
  const std::string found = describe_token(stop.rest);
  const bool at_word = !leading_word(stop.rest).empty();
  if (at_word && !stop.quoted.empty()) {
    return {found + " follows a closing quote",
            "add the quote or comma that is missing before it, or write \\\" for a quote in text"};
  }
  if (stop.expected == JsonExpected::colon)
    return {"expected a colon after the key, but found " + found, "write \"key\": value"};
  if (stop.open == JsonKind::array && stop.rest.starts_with(':'))
    return {describe_container(stop) + " holds a key", "close it with `]` before the key"};
  if (at_word || starts_with_one_of(stop.rest, "\"[{")) {
    return {"a comma is missing before " + found,
            concat("add one after the value on line ", stop.previous_line)};
  }
  return {concat("expected a comma or `", closing_of(stop), "`, but found ", found),
          "separate values with commas"};
}

std::optional<JsonFault> explain_punctuation(const JsonStop& stop) {
  if (stop.rest.starts_with(',') && starts_with_one_of({&stop.previous, 1}, ",[{"))
    return JsonFault{"a comma has no value before it", "remove it"};
  if (stop.open == JsonKind::absent || stop.expected == JsonExpected::colon ||
      stop.previous == ':' || !starts_with_one_of(stop.rest, "]}")) {
    return std::nullopt;
  }
  if (stop.rest.front() == closing_of(stop)) {
    return JsonFault{"this kind of file cannot have a comma after the last value",
                     concat("remove the comma on line ", stop.previous_line)};
  }
  return JsonFault{
      concat(describe_token(stop.rest), " cannot close ", describe_container(stop)),
      concat("close that with `", closing_of(stop), "` first, or remove this bracket")};
}

}  // namespace

[[gnu::cold]] JsonFault explain_stop(const JsonStop& stop) {
  if (stop.rest.empty()) return explain_end(stop);
  if (std::string_view rest = stop.rest; take_code_point(rest).value_or(0) == 0)
    return {"the text is not UTF-8", "save the file as UTF-8"};
  if (stop.expected == JsonExpected::character) return explain_character(stop);
  if (stop.expected == JsonExpected::smaller_number)
    return {concat("the number ", describe_token(stop.rest), " is too large"),
            "write a smaller one"};
  if (const auto fault = explain_foreign_syntax(stop)) return *fault;
  if (const auto fault = explain_punctuation(stop)) return *fault;
  switch (stop.expected) {
    case JsonExpected::value: return explain_value(stop);
    case JsonExpected::key: return explain_key(stop);
    case JsonExpected::end_of_file:
      return {concat(describe_token(stop.rest),
                     " follows the file's one value, which ends on line ", stop.previous_line),
              "remove it, or the bracket that closes too early"};
    default: return explain_separator(stop);
  }
}

}  // namespace asset
