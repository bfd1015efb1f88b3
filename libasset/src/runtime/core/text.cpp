#include "core/text.hpp"

#include <algorithm>
#include <numeric>

namespace asset {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDFFF; }

std::string decode_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t unit = unit_at(at);
    if ((unit & 0xFC00) == 0xD800 && at + 3 < bytes.size() &&
        (unit_at(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      unit = 0x10000 + ((unit & 0x3FF) << 10 | (unit_at(at) & 0x3FF));
    }
    append_code_point(text, is_surrogate(unit) ? replacement_character : unit);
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
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string upper_ascii(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return upper;
}

bool equal_in_any_case(std::string_view a, std::string_view b) noexcept {
  const auto folded = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](char x, char y) { return folded(x) == folded(y); });
}

std::string list_of(std::string_view noun, std::span<const std::uint32_t> numbers) {
  constexpr int most_runs = 24;
  std::string text = concat(noun, numbers.size() == 1 ? " " : "s ");
  for (std::size_t first = 0, runs = 0; first < numbers.size(); ++runs) {
    if (runs == most_runs) return concat(text, " and ", numbers.size() - first, " more");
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
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < following) return std::nullopt;
  char32_t code_point = lead & (0x3FU >> following);
  for (const char byte : text.substr(0, following)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code_point = code_point << 6 | (byte & 0x3F);
  }
  constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
  if (code_point < least[following] || code_point > 0x10FFFF || is_surrogate(code_point)) {
    return std::nullopt;
  }
  text.remove_prefix(following);
  return code_point;
}

void append_code_point(std::string& text, char32_t code_point) {
  const int following = code_point < 0x80      ? 0
                        : code_point < 0x800   ? 1
                        : code_point < 0x10000 ? 2
                                               : 3;
  constexpr char32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[following] | code_point >> (6 * following));
  for (int i = following - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
  }
}

bool is_utf8(std::string_view text) {
  // Whole files come here, and are mostly ASCII, which needs no decoding.
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  for (;;) {
    text.remove_prefix(std::find_if_not(text.begin(), text.end(), is_ascii) - text.begin());
    if (text.empty()) return true;
    if (!take_code_point(text)) return false;
  }
}

std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t letter = take_code_point(text).value_or(0);
    const bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
    for (const char byte : before.substr(0, before.size() - text.size())) {
      shown += control ? concat("\\x", hex[byte >> 4 & 15], hex[byte & 15]) : concat(byte);
    }
  }
  return shown;
}

std::string decode_text(std::span<const std::byte> bytes) {
  const std::string_view raw = as_text(bytes);
  if (raw.starts_with("\xEF\xBB\xBF")) return std::string(raw.substr(3));
  if (raw.starts_with("\xFF\xFE")) return decode_utf16(raw.substr(2), false);
  if (raw.starts_with("\xFE\xFF")) return decode_utf16(raw.substr(2), true);
  // Without a mark, UTF-16 shows in the zero halves of its first two characters.
  if (raw.size() >= 4 && (raw[0] == 0) != (raw[1] == 0) && (raw[0] == 0) == (raw[2] == 0) &&
      (raw[1] == 0) == (raw[3] == 0)) {
    return decode_utf16(raw, raw[0] == 0);
  }
  return std::string(raw);
}

std::string suggest(std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t longest_compared = 256;
  if (name.size() > longest_compared) return {};
  const std::string wanted = lower_ascii(name);
  std::size_t least = std::max<std::size_t>(name.size() < 4 ? 1 : 2, name.size() / 3) + 1;
  std::optional<std::string_view> nearest;
  for (const std::string_view candidate : known) {
    if (candidate.size() >= name.size() + least || name.size() >= candidate.size() + least)
      continue;
    const std::size_t distance = edit_distance(wanted, lower_ascii(candidate));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  // An imported clip or frame has its file's name before its own.
  const std::string as_last_part = concat('/', name);
  for (const std::string_view candidate : known) {
    if (least > 0 && candidate.ends_with(as_last_part)) {
      least = 0;
      nearest = candidate;
    }
  }
  return nearest ? concat("did you mean ", in_quotes(*nearest), '?') : std::string();
}

}  // namespace asset
