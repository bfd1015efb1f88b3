#pragma once

#include <asset/core/codes.hpp>

namespace asset::codes {

inline constexpr Code import_damaged{"I120", "a sprite file is damaged, or of a rare variant",
                                     "save or export it again"};
inline constexpr Code import_left_out{"I121", "a sprite file has a feature that no atlas can hold",
                                      "remove it, or make up for it in the game"};

}  // namespace asset::codes
