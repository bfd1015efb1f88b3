#pragma once

#include <asset/core/result.hpp>
#include <set>
#include <string_view>

namespace asset {

/// The characters to bake. Only those in `named` give a warning if the font lacks them.
struct CharacterSet {
  std::set<char32_t> named;
  std::set<char32_t> ranged;

  /// Adds each printable character of UTF-8 `text`.
  void add_text(std::string_view text);
  /// The same, but `U+0400..U+04FF` is a range. Fails with `codes::usage`.
  [[nodiscard]] Result<void> add_list(std::string_view list);
};

}  // namespace asset
