#pragma once

#include <string>
#include <string_view>

namespace asset {

/// The name as an identifier that is neither a keyword, nor reserved, nor likely to be a macro.
/// Different names may collide.
[[nodiscard]] std::string cpp_identifier(std::string_view name);

}  // namespace asset
