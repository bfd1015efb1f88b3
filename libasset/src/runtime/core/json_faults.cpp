#include "core/json_faults.hpp"

#include <algorithm>
#include <optional>

#include "core/text.hpp"

namespace asset {
namespace {

constexpr std::string_view straight_quotes = "use straight double quotes (\")";

bool starts_with_one_of(std::string_view text, std::string_view letters) {
  return !text.empty() && letters.find(text.front()) != std::string_view::npos;
}

bool is_curly_quote(char32_t letter) { return letter >= 0x2018 && letter <= 0x201F; }

bool has_curly_quote(std::string_view text) {
  while (!text.empty()) {
    if (is_curly_quote(take_code_point(text).value_or(0))) return true;
  }
  return false;
}

// The ASCII word or number that `text` starts with.
std::string_view leading_word(std::string_view text) {
  constexpr std::size_t longest = 40;
  text = text.substr(0, longest);
  return text.substr(0, text.find_first_not_of(
                            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$+-."));
}

// `U+00A0`.
std::string unicode_name(char32_t letter) {
  std::string digits;
  for (; letter != 0 || digits.size() < 4; letter >>= 4)
    digits.insert(0, 1, "0123456789ABCDEF"[letter & 15]);
  return "U+" + digits;
}

// The one token that `text` starts with, which must not be empty.
std::string name_token(std::string_view text) {
  if (const std::string_view word = leading_word(text); !word.empty())
    return concat('`', word, '`');
  if (text.front() == '"') {
    const std::string_view word = leading_word(text.substr(1));
    return text.substr(1 + word.size()).starts_with('"') ? in_quotes(word) : "text in quotes";
  }
  const char32_t letter = take_code_point(text).value_or(0);
  if (letter > ' ' && letter < 0x7F) return concat('`', static_cast<char>(letter), '`');
  return "the character " + unicode_name(letter);
}

char closing_of(const JsonStop& stop) { return stop.open == JsonKind::array ? ']' : '}'; }

std::string name_open(const JsonStop& stop) {
  return concat(stop.open == JsonKind::array ? "the list" : "the object", " that opens on line ",
                stop.open_line);
}

JsonFault explain_end(const JsonStop& stop) {
  constexpr std::string_view or_restore = ", or restore the file if it was cut short";
  if (stop.need == JsonNeed::letter)
    return {"the file ends within quotes", concat("add the closing quote", or_restore)};
  if (stop.open == JsonKind::absent) return {"the file holds no value", "write one, such as {}"};
  return {"the file ends within " + name_open(stop),
          concat("add the missing `", closing_of(stop), '`', or_restore)};
}

JsonFault explain_letter(const JsonStop& stop) {
  if (stop.rest.starts_with("\\u")) {
    return {concat("`\\", leading_word(stop.rest.substr(1, 5)), "` names no character"),
            "write the character itself, or / or \\\\ for a backslash"};
  }
  if (stop.rest.starts_with('\\'))
    return {"a backslash starts no known escape", "write / or \\\\ for a backslash"};
  if (!starts_with_one_of(stop.rest, "\r\n")) {
    return {name_token(stop.rest) + " stands within quotes", "remove it, or write \\t for a tab"};
  }
  if (has_curly_quote(stop.quoted))
    return {"a curly quote does not close a text", std::string(straight_quotes)};
  return {"the line ends within quotes", "add the closing quote, or write \\n for a line break"};
}

// Habits from other languages and from word processors, which are wrong wherever they stand.
std::optional<JsonFault> explain_habit(const JsonStop& stop) {
  std::string_view rest = stop.rest;
  if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>"))
    return JsonFault{"the marks of a merge conflict are still here", "resolve the conflict"};
  const bool typed = stop.syntax == JsonSyntax::typed;
  if (typed && rest.starts_with("/*")) return JsonFault{"a comment never ends", "close it with */"};
  if (typed && rest.starts_with('#')) return JsonFault{"`#` starts no comment", "write //"};
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
    return JsonFault{"this kind of file cannot hold comments", "remove the comment"};
  const char32_t letter = take_code_point(rest).value_or(0);
  if (letter == '\'') return JsonFault{"text is in single quotes", std::string(straight_quotes)};
  if (is_curly_quote(letter))
    return JsonFault{"text is in curly quotes", std::string(straight_quotes)};
  if (letter < ' ' || letter >= 0x7F) {
    return JsonFault{name_token(stop.rest) + " stands outside quotes",
                     "remove it, though it may be invisible, or put its text in quotes"};
  }
  return std::nullopt;
}

JsonFault explain_value(const JsonStop& stop) {
  const std::string found = name_token(stop.rest);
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
  const std::string found = name_token(stop.rest);
  if (!leading_word(stop.rest).empty())
    return {concat("the key ", found, " has no quotes"), "put it in double quotes"};
  return {concat("expected a key of ", name_open(stop), ", but found ", found),
          "write a key in double quotes, or close that object with `}`"};
}

JsonFault explain_separator(const JsonStop& stop) {
  const std::string found = name_token(stop.rest);
  const bool at_word = !leading_word(stop.rest).empty();
  if (at_word && has_curly_quote(stop.quoted))
    return {"a curly quote does not close a text", std::string(straight_quotes)};
  if (at_word && !stop.quoted.empty()) {
    return {found + " follows a closing quote",
            "add the quote or comma that is missing before it, or write \\\" for a quote in text"};
  }
  if (stop.need == JsonNeed::colon)
    return {"expected a colon after the key, but found " + found, "write \"key\": value"};
  if (stop.open == JsonKind::array && stop.rest.starts_with(':'))
    return {name_open(stop) + " holds a key", "close it with `]` before the key"};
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
  if (stop.open == JsonKind::absent || stop.need == JsonNeed::colon || stop.previous == ':' ||
      !starts_with_one_of(stop.rest, "]}")) {
    return std::nullopt;
  }
  if (stop.rest.front() == closing_of(stop)) {
    return JsonFault{"this kind of file cannot have a comma after the last value",
                     concat("remove the comma on line ", stop.previous_line)};
  }
  return JsonFault{
      concat(name_token(stop.rest), " cannot close ", name_open(stop)),
      concat("close that with `", closing_of(stop), "` first, or remove this bracket")};
}

}  // namespace

JsonFault explain_stop(const JsonStop& stop) {
  if (stop.rest.empty()) return explain_end(stop);
  if (std::string_view rest = stop.rest; !take_code_point(rest))
    return {"the text is not UTF-8", "save the file as UTF-8"};
  if (stop.need == JsonNeed::letter) return explain_letter(stop);
  if (stop.need == JsonNeed::smaller_number)
    return {concat("the number ", name_token(stop.rest), " is too large"), "write a smaller one"};
  if (const auto fault = explain_habit(stop)) return *fault;
  if (const auto fault = explain_punctuation(stop)) return *fault;
  switch (stop.need) {
    case JsonNeed::value: return explain_value(stop);
    case JsonNeed::key: return explain_key(stop);
    case JsonNeed::end_of_file:
      return {concat(name_token(stop.rest), " follows the file's one value, which ends on line ",
                     stop.previous_line),
              "remove it, or the bracket that closes too early"};
    default: return explain_separator(stop);
  }
}

}  // namespace asset
