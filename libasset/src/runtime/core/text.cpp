#include "core/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <numeric>

#include "core/byte_reader.hpp"

namespace asset {
namespace {

// An invalid unit becomes invalid UTF-8, so that one later check finds every fault.
template <class Unit>
std::string wide_to_utf8(std::span<const std::byte> bytes, bool big_endian) {
  std::basic_string<Unit> units;
  for (ByteReader reader(bytes); reader.remaining() >= sizeof(Unit);)
    units += big_endian ? reader.big<Unit>() : reader.little<Unit>();
  std::string text;
  if constexpr (sizeof(Unit) == 4) {
    for (const char32_t unit : units) append_code_point(text, std::min<char32_t>(unit, 0x110000));
  } else {
    // utfcpp's checked functions throw, and its unchecked one must not meet half a pair.
    for (std::size_t i = 0; i < units.size(); ++i) {
      if ((units[i] & 0xFC00) == 0xD800 && (units[i + 1] & 0xFC00) != 0xDC00) units[i] = 0xDC00;
    }
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  }
  return text;
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(old.begin(), old.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    std::swap(older, old);
    std::swap(old, row);
  }
  return old[b.size()];
}

}  // namespace

ASSET_NO_INLINE void append(std::string& text, std::string_view part) { text += part; }
ASSET_NO_INLINE void append(std::string& text, char part) { text += part; }

void append(std::string& text, Size size) { text += concat(size.width, " x ", size.height); }

void append(std::string& text, const Rect& rect) {
  text += concat('[', rect.x, ", ", rect.y, ", ", rect.width, ", ", rect.height, ']');
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string join(std::span<const std::string_view> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text += concat(i == 0 ? "" : separator, parts[i]);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_ascii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string upper_ascii(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return upper;
}

bool equal_in_any_case(std::string_view a, std::string_view b) noexcept {
  const auto folded = [](char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](char x, char y) { return folded(x) == folded(y); });
}

std::string list_of(std::string_view noun, std::span<const std::uint32_t> numbers) {
  constexpr int max_runs = 24;
  std::string text = concat(noun, numbers.size() == 1 ? " " : "s ");
  for (std::size_t first = 0, runs = 0; first < numbers.size(); ++runs) {
    if (runs == max_runs) return concat(text, " and ", numbers.size() - first, " more");
    std::size_t last = first;
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    if (last == first + 1) last = first;
    text += concat(first == 0 ? "" : ", ", numbers[first]);
    if (last > first) text += concat(" to ", numbers[last]);
    first = last + 1;
  }
  return text;
}

std::optional<char32_t> take_code_point(std::string_view& text) {
  const char* next = text.data();
  const char* const end = next + std::min<std::size_t>(text.size(), 4);
  const bool valid = (*next & 0x80) == 0 || utf8::find_invalid(next, end) != next;
  const auto code_point =
      valid ? std::optional<char32_t>(utf8::unchecked::next(next)) : std::nullopt;
  text.remove_prefix(valid ? next - text.data() : 1);
  return code_point;
}

void append_code_point(std::string& text, char32_t code_point) {
  utf8::unchecked::append(code_point, std::back_inserter(text));
}

std::size_t find_invalid_utf8(std::string_view text) {
  // Whole files come here. Most are ASCII, which needs no decoding.
  const auto start =
      std::find_if(text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; });
  const auto invalid = utf8::find_invalid(start, text.end());
  return invalid == text.end() ? std::string_view::npos : invalid - text.begin();
}

std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = take_code_point(text).value_or(0);
    const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
    for (const char byte : before.substr(0, before.size() - text.size())) {
      shown += control ? concat("\\x", hex[byte >> 4 & 15], hex[byte & 15]) : concat(byte);
    }
  }
  return shown;
}

std::string decode_text(std::span<const std::byte> bytes) {
  using namespace std::string_view_literals;
  const std::string_view raw = as_text(bytes);
  if (raw.starts_with("\xFF\xFE\0\0"sv) || raw.starts_with("\0\0\xFE\xFF"sv))
    return wide_to_utf8<char32_t>(bytes.subspan(4), raw[0] == '\0');
  if (raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF"))
    return wide_to_utf8<char16_t>(bytes.subspan(2), raw[0] == '\xFE');
  return std::string(raw.substr(raw.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

[[gnu::cold]] std::string suggest(std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t max_length = 256;
  if (name.size() > max_length) return {};
  const std::string wanted = lower_ascii(name);
  std::size_t best_distance = std::max<std::size_t>(name.size() < 4 ? 1 : 2, name.size() / 3) + 1;
  std::optional<std::string_view> nearest;
  for (const std::string_view candidate : known) {
    if (candidate.size() >= name.size() + best_distance ||
        name.size() >= candidate.size() + best_distance)
      continue;
    const std::size_t distance = edit_distance(wanted, lower_ascii(candidate));
    if (distance < best_distance) {
      best_distance = distance;
      nearest = candidate;
    }
  }
  // An imported clip or frame has its file's name before its own.
  const std::string as_last_part = concat('/', name);
  for (const std::string_view candidate : known) {
    if (best_distance > 0 && candidate.ends_with(as_last_part)) {
      best_distance = 0;
      nearest = candidate;
    }
  }
  return nearest ? concat("did you mean ", in_quotes(*nearest), '?') : std::string();
}

}  // namespace asset
