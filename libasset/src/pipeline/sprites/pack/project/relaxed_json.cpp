// Rewrites the text as plain JSON on the same lines. The JSON parser then finds its faults.

#include "pipeline/sprites/pack/project/relaxed_json.hpp"

#include <algorithm>

#include "core/json_tokens.hpp"
#include "core/try.hpp"
#include "pipeline/base/output/json_writer.hpp"

namespace asset {
namespace {

std::size_t quoted_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// A key ends at its colon, but a value may hold one.
std::size_t unquoted_length(std::string_view text, bool is_key) {
  const std::string_view ends = is_key ? ":,}]\n" : ",}]\n";
  std::size_t at = 1;
  while (at < text.size() && ends.find(text[at]) == std::string_view::npos &&
         text.substr(at, 2) != "//" && text.substr(at, 2) != "/*")
    ++at;
  return at;
}

std::string as_plain_json(std::string_view text) {
  std::string plain;
  std::string open_brackets;
  char previous = ',';  // The last mark, or a quote after a word.
  while (!text.empty()) {
    const char first = text.front();
    const auto is_one_of = [](char letter, std::string_view marks) {
      return marks.find(letter) != std::string_view::npos;
    };
    std::size_t length = 1;
    if (text.starts_with("//") || text.starts_with("/*")) {
      length = json_comment(text).empty() ? text.size() : json_comment(text).size();
      plain += text.substr(0, length);
    } else if (is_one_of(first, " \t\r\n")) {
      plain += first;
    } else if (is_one_of(first, ",:}]")) {
      if (is_one_of(first, "}]") && !open_brackets.empty()) open_brackets.pop_back();
      plain += previous = first;
    } else {
      if (is_one_of(previous, "\"}]") && !open_brackets.empty()) plain += ',';
      if (is_one_of(first, "{[")) {
        open_brackets += first;
        plain += previous = first;
      } else {
        const bool is_key = open_brackets.ends_with('{') && previous != ':';
        length = first == '"' ? quoted_length(text) : unquoted_length(text, is_key);
        const std::string_view word = trim(text.substr(0, length));
        plain +=
            first == '"' || (word == "null" && !is_key) ? std::string(word) : Json(word).text();
        previous = '"';
      }
    }
    text.remove_prefix(length);
  }
  return plain;
}

}  // namespace

Result<JsonDocument> parse_relaxed_json(std::string_view text, std::string file,
                                        std::uint32_t first_line) {
  const std::string plain = std::string(first_line - 1, '\n') + as_plain_json(text);
  return parse_json(bytes_of(plain), std::move(file), JsonSyntax::typed);
}

}  // namespace asset
