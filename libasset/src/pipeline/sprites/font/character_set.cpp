#include "pipeline/sprites/font/character_set.hpp"

#include <charconv>

#include "core/text.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset {
namespace {

bool is_printable(char32_t c) { return (c >= ' ' && c < 0x7F) || (c >= 0xA0 && c != 0xFEFF); }

std::optional<char32_t> take_unicode_name(std::string_view& text, std::string_view before) {
  if (!text.starts_with(before)) return std::nullopt;
  std::uint32_t code = 0;
  const auto parsed =
      std::from_chars(text.data() + before.size(), text.data() + text.size(), code, 16);
  if (parsed.ec != std::errc{}) return std::nullopt;
  text.remove_prefix(parsed.ptr - text.data());
  return code;
}

}  // namespace

void CharacterSet::add_text(std::string_view text) {
  while (!text.empty()) {
    if (const auto character = take_code_point(text); character && is_printable(*character))
      named.insert(*character);
  }
}

Result<void> CharacterSet::add_list(std::string_view list) {
  if (!is_utf8(list)) return unexpected_value("UTF-8 text", list);
  for (const std::string_view word : split(list, ' ')) {
    std::string_view rest = word;
    const auto first = take_unicode_name(rest, "U+");
    if (!first) {
      add_text(word);
      continue;
    }
    const auto last = rest.empty() ? first : take_unicode_name(rest, "..U+");
    if (!last || !rest.empty() || *last < *first || *last > 0x10FFFF)
      return unexpected_value("a range such as U+0400..U+04FF, with a space after it", word);
    for (char32_t character = *first; character <= *last; ++character) {
      if (is_printable(character)) (first == last ? named : ranged).insert(character);
    }
  }
  return {};
}

}  // namespace asset
