#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code sdl_failed{"D111", "a call to SDL failed",
                                 "pass a live renderer, on the thread that made it"};
inline constexpr Code sdl_unsupported{"D112", "SDL's renderer cannot draw a request",
                                      "leave it out, or use the OpenGL or the software backend"};

}  // namespace asset::codes
