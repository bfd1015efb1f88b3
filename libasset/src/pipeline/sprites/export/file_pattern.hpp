#pragma once

// The names of pages and data files, with placeholders:
//   {name}      the atlas's name
//   {n}, {n1}   the page's number, from 0 or from 1. `{n01}` pads it to two digits
//   {more}      as libGDX numbers pages: nothing for the first, and then 2, 3 ...

#include <asset/core/result.hpp>
#include <string>
#include <string_view>

namespace asset {

/// Fails with `codes::usage`.
[[nodiscard]] Result<void> check_file_pattern(std::string_view pattern);

/// Requires a checked pattern.
[[nodiscard]] std::string fill_file_pattern(std::string_view pattern, std::string_view name,
                                            std::size_t page);

[[nodiscard]] inline bool numbers_pages(std::string_view pattern) {
  return fill_file_pattern(pattern, "", 0) != fill_file_pattern(pattern, "", 1);
}

}  // namespace asset
