#pragma once

#include <string>
#include <string_view>

#include "core/json.hpp"

namespace asset {

/// Parses JSON as libGDX does: quotes are optional, a line break may replace a comma, and there may
/// be comments. Every value but `null` that is no list or object becomes a string. `text` starts on
/// `first_line` of `file`.
[[nodiscard]] Result<JsonDocument> parse_relaxed_json(std::string_view text, std::string file,
                                                      std::uint32_t first_line = 1);

}  // namespace asset
