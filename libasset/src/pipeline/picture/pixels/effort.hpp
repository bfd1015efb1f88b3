#pragma once

#include <cstdint>

namespace asset {

/// How much work a search or an encoder may do. Counted in work, never by the clock.
enum class Effort : std::uint8_t { fast, normal, best };

}  // namespace asset
