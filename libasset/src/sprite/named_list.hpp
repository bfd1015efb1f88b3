#pragma once

// Lookup in lists of frames or clips, which are kept in the byte order of their names.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace asset {

template <class Named>
void sort_by_name(std::vector<Named>& list) {
  const auto before = [](const Named& a, const Named& b) { return a.name < b.name; };
  if (!std::is_sorted(list.begin(), list.end(), before)) {
    std::stable_sort(list.begin(), list.end(), before);
  }
}

template <class Named>
[[nodiscard]] std::optional<std::uint32_t> find_by_name(const std::vector<Named>& sorted,
                                                        std::string_view name) {
  const auto found =
      std::lower_bound(sorted.begin(), sorted.end(), name,
                       [](const Named& a, std::string_view b) { return a.name < b; });
  if (found == sorted.end() || found->name != name) return std::nullopt;
  return static_cast<std::uint32_t>(found - sorted.begin());
}

/// `suggest` among the names that sort near `name`, so that many misses stay cheap.
template <class Named>
[[nodiscard]] std::string suggest_name(const std::vector<Named>& sorted, std::string_view name) {
  constexpr std::ptrdiff_t reach = 500;
  const auto at = std::lower_bound(sorted.begin(), sorted.end(), name,
                                   [](const Named& a, std::string_view b) { return a.name < b; });
  std::vector<std::string_view> names;
  std::for_each(at - std::min(reach, at - sorted.begin()), at + std::min(reach, sorted.end() - at),
                [&](const Named& item) { names.push_back(item.name); });
  return suggest(name, names);
}

}  // namespace asset
