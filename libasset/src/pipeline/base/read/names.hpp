#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace asset {

/// Byte order, except that runs of digits compare as numbers: `walk_2` comes before `walk_10`.
[[nodiscard]] bool natural_less(std::string_view a, std::string_view b);

[[nodiscard]] bool is_glob(std::string_view pattern);

/// `*` and `?` match within one folder name, `**` across them, and `[a-c]` or `[!a-c]` one byte.
[[nodiscard]] bool glob_matches(std::string_view pattern, std::string_view name);

/// Matches many globs against one list of names. A trigram index picks the few names to test.
class GlobIndex {
 public:
  GlobIndex() = default;
  /// Borrows the names.
  explicit GlobIndex(std::vector<std::string_view> names) : names_(std::move(names)) {}

  /// Returns the indices of the names that match, in rising order. Not thread-safe.
  [[nodiscard]] std::vector<std::uint32_t> matches(std::string_view pattern) const;

 private:
  std::vector<std::string_view> names_;
  // Built on first use.
  mutable std::unordered_map<std::string_view, std::vector<std::uint32_t>> names_by_trigram_;
};

}  // namespace asset
