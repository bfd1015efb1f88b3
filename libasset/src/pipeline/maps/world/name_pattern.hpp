#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <span>
#include <string>
#include <vector>

namespace asset {

struct PatternMatch {
  std::string name;
  Point numbers;
};

/// Returns the names in which a regular expression finds its two groups, with their numbers. Fails
/// on an invalid expression, and on one that takes too many steps. Errors name `place`.
[[nodiscard]] Result<std::vector<PatternMatch>> match_name_pattern(
    const std::string& pattern, std::span<const std::string> names, const Place& place);

}  // namespace asset
