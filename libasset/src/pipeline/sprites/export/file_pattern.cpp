#include "pipeline/sprites/export/file_pattern.hpp"

#include <optional>

#include "core/text.hpp"
#include "pipeline/base/job/values.hpp"

namespace asset {
namespace {

// libGDX puts a dash after a name such as `ui2` or `ui@2x`.
bool needs_dash_before_number(std::string_view name) {
  if (name.size() > 3 && name.ends_with('x')) name.remove_suffix(1);
  return !name.empty() && name.back() >= '0' && name.back() <= '9';
}

// Returns nothing if a placeholder is unknown.
std::optional<std::string> filled_pattern(std::string_view pattern, std::string_view name,
                                          std::size_t page) {
  std::string text;
  for (std::size_t open = pattern.find('{'); open != pattern.npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    if (close == pattern.npos) return std::nullopt;
    text += pattern.substr(0, open);
    const std::string_view word = pattern.substr(open + 1, close - open - 1);
    if (word == "name") {
      text += name;
    } else if (word == "more") {
      if (page > 0) text += concat(needs_dash_before_number(text) ? "-" : "", page + 1);
    } else {
      const std::string_view digits = word == "n"             ? "0"
                                      : word.starts_with('n') ? word.substr(1)
                                                              : "";
      const auto first = parse_number<std::uint16_t>(digits);
      if (!first) return std::nullopt;
      const std::string number = concat(*first + page);
      text += std::string(std::max(digits.size(), number.size()) - number.size(), '0') + number;
    }
    pattern.remove_prefix(close + 1);
  }
  return text += pattern;
}

}  // namespace

Result<void> check_file_pattern(std::string_view pattern) {
  const auto filled = filled_pattern(pattern, "name", 0);
  if (filled && is_utf8(*filled) && stays_in_folder(filled->substr(filled->rfind('/') + 1)) &&
      !filled->starts_with('/'))
    return {};
  return unexpected_value("a file name, which may hold {name}, {n}, {n1} or {more}", pattern);
}

std::string fill_file_pattern(std::string_view pattern, std::string_view name, std::size_t page) {
  return filled_pattern(pattern, name, page).value_or("");
}

}  // namespace asset
