#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code image_invisible{
    "A130", "an image has colour, but no visible pixel",
    "save it without an alpha channel, or correct the colour key"};

}  // namespace asset::codes
