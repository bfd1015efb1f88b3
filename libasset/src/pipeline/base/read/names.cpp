#include "pipeline/base/read/names.hpp"

#include <algorithm>
#include <vector>

namespace asset {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Takes the digits off the front of `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

bool in_class(std::string_view members, char letter) {
  const bool negated = members.starts_with('!');
  for (std::size_t at = negated ? 1 : 0; at < members.size(); ++at) {
    const char first = members[at];
    if (at + 2 < members.size() && members[at + 1] == '-') at += 2;
    if (letter >= first && letter <= members[at]) return !negated;
  }
  return negated && letter != '/';
}

// Takes one element off `pattern`. `reached[i]` says whether the pattern consumed so far matches
// the first i bytes of `name`, and is updated.
void match_element(std::string_view& pattern, std::string_view name, std::vector<char>& reached) {
  if (pattern.starts_with("**/")) {
    bool any_before = false;
    for (std::size_t i = 0; i <= name.size(); ++i) {
      any_before = any_before || reached[i];
      if (i > 0 && name[i - 1] == '/' && any_before) reached[i] = true;
    }
    pattern.remove_prefix(3);
  } else if (pattern.starts_with('*')) {
    const bool crosses = pattern.starts_with("**");
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (reached[i] && (crosses || name[i] != '/')) reached[i + 1] = true;
    }
    pattern.remove_prefix(crosses ? 2 : 1);
  } else {
    const std::size_t close =
        pattern.starts_with('[') ? pattern.find(']', 2) : std::string_view::npos;
    const bool is_class = close != std::string_view::npos;
    const bool is_any = pattern.starts_with('?');
    for (std::size_t i = name.size(); i-- > 0;) {
      const bool matches = is_class ? in_class(pattern.substr(1, close - 1), name[i])
                           : is_any ? name[i] != '/'
                                    : name[i] == pattern.front();
      reached[i + 1] = reached[i] && matches;
    }
    reached[0] = false;
    // `?` stands for a whole character, so it also consumes UTF-8 continuation bytes.
    for (std::size_t i = 1; is_any && i < name.size(); ++i) {
      if (reached[i] && (name[i] & 0xC0) == 0x80) reached[i + 1] = true;
    }
    pattern.remove_prefix(is_class ? close + 1 : 1);
  }
}

// The runs of plain characters in a glob. A name that matches contains each of them.
std::vector<std::string_view> literal_parts(std::string_view pattern) {
  std::vector<std::string_view> parts;
  while (!pattern.empty()) {
    parts.push_back(pattern.substr(0, pattern.find_first_of("*?[")));
    pattern.remove_prefix(parts.back().size());
    const std::size_t close = pattern.starts_with('[') ? pattern.find(']', 2) : pattern.npos;
    const std::size_t wildcard = close != pattern.npos        ? close + 1
                                 : pattern.starts_with("**/") ? 3
                                 : pattern.starts_with("**")  ? 2
                                                              : 1;
    pattern.remove_prefix(std::min(wildcard, pattern.size()));
  }
  return parts;
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    if (is_digit(rest_a.front()) && is_digit(rest_b.front())) {
      const std::string_view number_a = take_number(rest_a);
      const std::string_view number_b = take_number(rest_b);
      if (number_a.size() != number_b.size()) return number_a.size() < number_b.size();
      if (number_a != number_b) return number_a < number_b;
    } else if (rest_a.front() != rest_b.front()) {
      return rest_a < rest_b;
    } else {
      rest_a.remove_prefix(1);
      rest_b.remove_prefix(1);
    }
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

bool is_glob(std::string_view pattern) {
  return pattern.find_first_of("*?[") != std::string_view::npos;
}

bool glob_matches(std::string_view pattern, std::string_view name) {
  if (!name.starts_with(pattern.substr(0, pattern.find_first_of("*?[")))) return false;
  std::vector<char> reached(name.size() + 1);
  reached[0] = true;
  while (!pattern.empty()) match_element(pattern, name, reached);
  return reached.back() != 0;
}

std::vector<std::uint32_t> GlobIndex::matches(std::string_view pattern) const {
  if (names_by_trigram_.empty()) {
    for (std::uint32_t index = 0; index < names_.size(); ++index) {
      names_by_trigram_[""].push_back(index);  // For a glob without a trigram.
      for (std::size_t at = 0; at + 3 <= names_[index].size(); ++at) {
        auto& holders = names_by_trigram_[names_[index].substr(at, 3)];
        if (holders.empty() || holders.back() != index) holders.push_back(index);
      }
    }
  }
  const std::vector<std::string_view> parts = literal_parts(pattern);
  const std::vector<std::uint32_t>* candidates = &names_by_trigram_[""];
  for (const std::string_view part : parts) {
    for (std::size_t at = 0; at + 3 <= part.size(); ++at) {
      const auto found = names_by_trigram_.find(part.substr(at, 3));
      if (found == names_by_trigram_.end()) return {};
      if (found->second.size() < candidates->size()) candidates = &found->second;
    }
  }
  std::vector<std::uint32_t> matching;
  for (const std::uint32_t index : *candidates) {
    const std::string_view name = names_[index];
    const auto is_in_name = [&](std::string_view part) { return name.find(part) != name.npos; };
    if (std::ranges::all_of(parts, is_in_name) && glob_matches(pattern, name))
      matching.push_back(index);
  }
  return matching;
}

}  // namespace asset
