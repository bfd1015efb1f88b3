#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code unbalanced_stack{"D101", "a frame's pushes and pops do not match",
                                       "call pop once for each push"};
inline constexpr Code missing_texture{"D102", "a surface has no texture, or a destroyed one",
                                      "draw only with textures that this backend has created"};
inline constexpr Code surface_outside_texture{"D103", "a surface's texels leave its texture",
                                              "pass the textures of the frame's own atlas"};
inline constexpr Code texture_size_invalid{"D104", "an image is empty or too large for a texture",
                                           "give it sides from 1 to 16777216"};

}  // namespace asset::codes
