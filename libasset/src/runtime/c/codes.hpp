#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code invalid_argument{
    "C101", "an argument of a C function is null or out of range", "correct the call"};
inline constexpr Code callback_failed{"C102", "a callback of the game failed",
                                      "look for the cause in that callback"};

}  // namespace asset::codes
