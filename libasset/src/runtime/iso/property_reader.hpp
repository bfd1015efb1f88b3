#pragma once

#include <asset/iso/properties.hpp>

#include "core/json.hpp"

namespace asset {

/// Reads the members of a JSON object, which may be absent.
[[nodiscard]] Properties read_properties(JsonValue object);

}  // namespace asset
