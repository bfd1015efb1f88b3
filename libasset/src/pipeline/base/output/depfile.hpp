#pragma once

#include <asset/core/result.hpp>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace asset {

/// Returns a Make rule that Ninja and CMake also read. Each dependency gets an empty rule of its
/// own, so that deleting an input reruns the step instead of stopping Make.
///
/// A name that one of those programs would misread is replaced by a symbolic link to it, which this
/// creates in a hidden folder beside `depfile`. Without links, the name's folder stands in.
[[nodiscard]] Result<std::string> format_depfile(std::string_view target,
                                                 const std::set<std::string>& dependencies,
                                                 const std::filesystem::path& depfile);

}  // namespace asset
