#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code astc_failed{"X109", "ASTC cannot be encoded or decoded",
                                  "use another --format, or build libasset with libastcenc"};

}  // namespace asset::codes
