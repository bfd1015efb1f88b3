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
inline constexpr Code coordinate_not_finite{"D105", "a request has a coordinate that is not finite",
                                            "look for a division by zero in what places it"};
inline constexpr Code borders_outside_canvas{"D106", "a nine-slice's borders do not fit its canvas",
                                             "make the borders narrower, and none negative"};
inline constexpr Code index_outside_vertices{"D107", "an index lies outside its vertex array",
                                             "count indices from 0"};
inline constexpr Code vertex_counts_differ{
    "D108", "the lengths in a vertex array do not fit",
    "give one of each attribute a position, and whole primitives"};
inline constexpr Code opengl_missing{"D109", "no suitable OpenGL context is current",
                                     "make one current first, or use the software backend"};
inline constexpr Code opengl_refused{"D110", "OpenGL refused a shader, a buffer or a render target",
                                     "update the graphics driver, or use the software backend"};

}  // namespace asset::codes
