#pragma once

#include <string_view>

namespace asset {

/// Byte order, except that runs of digits compare as numbers: `walk_2` comes before `walk_10`.
[[nodiscard]] bool natural_less(std::string_view a, std::string_view b);

[[nodiscard]] bool is_glob(std::string_view pattern);

/// `*` and `?` match within one folder name, `**` across them, and `[a-c]` or `[!a-c]` one byte.
[[nodiscard]] bool glob_matches(std::string_view pattern, std::string_view name);

}  // namespace asset
