#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code character_without_machine{"M111",
                                                "an event is sent to a character without a machine",
                                                "make it with Character::create, or call play"};

}  // namespace asset::codes
