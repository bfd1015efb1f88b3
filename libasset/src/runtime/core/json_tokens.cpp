#include "core/json_tokens.hpp"

#include <charconv>

#include "core/text.hpp"

namespace asset {
namespace {

// `\uXXXX`.
std::optional<char32_t> take_utf16_escape(std::string_view& text) {
  constexpr std::size_t length = 6;
  if (text.size() < length || !text.starts_with("\\u")) return std::nullopt;
  std::uint16_t unit = 0;
  const char* const end = text.data() + length;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  text.remove_prefix(length);
  return unit;
}

const char* past_digits(const char* text) {
  while (is_json_digit(*text)) ++text;
  return text;
}

}  // namespace

std::optional<char32_t> take_json_character(std::string_view& text) {
  if (text.empty() || static_cast<unsigned char>(text.front()) < ' ') return std::nullopt;
  if (text.front() != '\\') return take_code_point(text);
  constexpr std::string_view escapes = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  if (const std::size_t which = escapes.find_first_of(text.substr(1, 1)); which < escapes.size()) {
    text.remove_prefix(2);
    return meanings[which];
  }
  const std::optional<char32_t> unit = take_utf16_escape(text);
  if (!unit || (*unit & 0xF800) != 0xD800) return unit;
  const char32_t low = take_utf16_escape(text).value_or(0);
  if ((*unit & 0xFC00) != 0xD800 || (low & 0xFC00) != 0xDC00) return std::nullopt;
  return 0x10000 + ((*unit & 0x3FF) << 10 | (low & 0x3FF));
}

std::string_view json_comment(std::string_view text) {
  if (text.starts_with("//")) return text.substr(0, text.find_first_of("\r\n"));
  const std::size_t closing = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
  return text.substr(0, closing == std::string_view::npos ? 0 : closing + 2);
}

JsonNumber json_real_number(const char* text, const char* whole_end) {
  const char* end = *whole_end == '.' ? past_digits(whole_end + 1) : whole_end;
  if (!is_json_digit(end[-1])) return {};
  if (*end == 'e' || *end == 'E') end = past_digits(end + (end[1] == '+' || end[1] == '-' ? 2 : 1));
  const auto length = static_cast<std::size_t>(end - text);
  const std::optional<double> value = parse_real({text, length});
  return value ? JsonNumber{*value, length} : JsonNumber{};
}

}  // namespace asset
