#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code webp_failed{"X108", "a WebP page cannot be written", "use another --format"};

}  // namespace asset::codes
