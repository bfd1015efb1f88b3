#pragma once

#include <asset/core/result.hpp>
#include <set>
#include <string>
#include <string_view>

namespace asset {

/// A Make rule that Ninja and CMake also read. Each dependency gets an empty rule of its own, so
/// that deleting an input reruns the step instead of stopping Make.
[[nodiscard]] Result<std::string> format_depfile(std::string_view target,
                                                 const std::set<std::string>& dependencies);

}  // namespace asset
