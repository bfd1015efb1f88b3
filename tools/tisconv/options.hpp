#pragma once

// The flags that several commands share.

#include <initializer_list>
#include <string_view>
#include <vector>

#include "cli/tool.hpp"
#include "pipeline/infinity/convert/conversion.hpp"

namespace asset::tisconv {

/// Returns `own` followed by the shared flags of these names.
[[nodiscard]] std::vector<cli::Flag> with_flags(std::vector<cli::Flag> own,
                                                std::initializer_list<std::string_view> names);

/// Reads whichever of the shared flags were given, and refuses those that contradict each other.
[[nodiscard]] Result<Conversion> read_conversion(const cli::Arguments& arguments);

}  // namespace asset::tisconv
