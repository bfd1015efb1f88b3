#pragma once

// The tokens of JSON, as in RFC 8259. A `const char*` points into text that ends in a
// zero. What runs for every token is inline.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace asset {

[[nodiscard]] inline bool is_json_digit(char character) {
  return character >= '0' && character <= '9';
}

/// Whether `character` would continue a word or number, as in `10px` or `1.2.3`.
[[nodiscard]] inline bool continues_json_word(char character) {
  return is_json_digit(character) || character == '.' ||
         ((character | 32) >= 'a' && (character | 32) <= 'z');
}

/// The length of the leading ASCII that needs no escape in a string.
[[nodiscard]] inline std::size_t count_plain_ascii(const char* text) {
  const char* at = text;
  while (static_cast<signed char>(*at) >= ' ' && *at != '"' && *at != '\\') ++at;
  return static_cast<std::size_t>(at - text);
}

/// Removes and returns one character or escape. Returns nothing if it is invalid in a string.
[[nodiscard]] std::optional<char32_t> take_json_character(std::string_view& text);

/// The comment that `text` starts with. Empty if there is none, or it never ends.
[[nodiscard]] std::string_view json_comment(std::string_view text);

struct JsonNumber {
  double value = 0;        ///< Infinite when it is too large.
  std::size_t length = 0;  ///< 0 when the text starts with no number.
};

/// For a number whose sign and whole part end at `whole_end`.
[[nodiscard]] JsonNumber json_real_number(const char* text, const char* whole_end);

[[nodiscard]] inline JsonNumber json_number(const char* text) {
  constexpr std::ptrdiff_t exact_digits = 18;
  const bool negative = *text == '-';
  const char* const first = negative ? text + 1 : text;
  const char* at = first;
  std::uint64_t whole = 0;
  for (; is_json_digit(*at); ++at) whole = 10 * whole + static_cast<std::uint64_t>(*at - '0');
  if (at == first || (*first == '0' && at - first > 1)) return {};
  if (*at == '.' || *at == 'e' || *at == 'E' || at - first > exact_digits)
    return json_real_number(text, at);
  const auto value = static_cast<std::int64_t>(whole);
  return {static_cast<double>(negative ? -value : value), static_cast<std::size_t>(at - text)};
}

}  // namespace asset
