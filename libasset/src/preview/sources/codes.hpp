#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code shown_in_part{"V105",
                                    "only the first of a file's atlases or worlds is shown"};

}  // namespace asset::codes
