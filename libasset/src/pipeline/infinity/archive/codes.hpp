#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/infinity/codes.hpp>

namespace asset::codes {

inline constexpr Code resource_missing{"T150", "a game has no resource of that name",
                                       "list its resources with `tisconv extract GAME`"};
inline constexpr Code archive_missing{"T151", "an archive that the KEY names does not exist",
                                      "copy it from the game's discs into the game's folder"};

}  // namespace asset::codes
