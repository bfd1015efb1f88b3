#pragma once

// Lookup in lists of frames or clips, which are kept in the byte order of their names.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace asset {

/// A type that keeps its name elsewhere overloads this.
template <class Named>
[[nodiscard]] auto name_of(const Named& item) -> decltype(std::string_view(item.name)) {
  return item.name;
}

using IndexComparison = std::function<bool(std::size_t, std::size_t)>;
[[nodiscard]] std::vector<std::size_t> stable_order_of(std::size_t count,
                                                       const IndexComparison& before);

/// A stable sort. It sorts indices, so that each item moves only once.
template <class Item, class KeyOf>
void sort_by_key(std::vector<Item>& list, KeyOf key_of) {
  const auto before = [&](const Item& a, const Item& b) { return key_of(a) < key_of(b); };
  if (std::is_sorted(list.begin(), list.end(), before)) return;
  const auto index_before = [&](std::size_t a, std::size_t b) { return before(list[a], list[b]); };
  std::vector<Item> sorted;
  sorted.reserve(list.size());
  for (const std::size_t i : stable_order_of(list.size(), index_before))
    sorted.push_back(std::move(list[i]));
  list = std::move(sorted);
}

template <class Named>
void sort_by_name(std::vector<Named>& list) {
  sort_by_key(list, [](const Named& item) { return name_of(item); });
}

/// Returns the lower bound of `name`.
template <class List>
[[nodiscard]] auto position_of_name(List& sorted, std::string_view name) {
  return std::partition_point(sorted.begin(), sorted.end(),
                              [&](const auto& item) { return name_of(item) < name; });
}

template <class List>
[[nodiscard]] std::optional<std::uint32_t> find_by_name(const List& sorted, std::string_view name) {
  const auto found = position_of_name(sorted, name);
  if (found == sorted.end() || name_of(*found) != name) return std::nullopt;
  return static_cast<std::uint32_t>(found - sorted.begin());
}

/// Adds `item`, or replaces the one of its name.
template <class Named>
void set_by_name(std::vector<Named>& sorted, Named item) {
  const auto at = position_of_name(sorted, name_of(item));
  if (at != sorted.end() && name_of(*at) == name_of(item)) {
    *at = std::move(item);
  } else {
    sorted.insert(at, std::move(item));
  }
}

/// `suggest` among the names that sort near `name`, so that many misses stay cheap.
template <class List>
[[nodiscard]] std::string suggest_name(const List& sorted, std::string_view name) {
  constexpr std::ptrdiff_t reach = 500;
  const auto at = position_of_name(sorted, name);
  std::vector<std::string_view> names;
  std::for_each(at - std::min(reach, at - sorted.begin()), at + std::min(reach, sorted.end() - at),
                [&](const auto& item) { names.push_back(name_of(item)); });
  return suggest(name, names);
}

}  // namespace asset
