#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code painting_size_differs{
    "T181", "a picture or mask has another size than its area", "save it at the area's size"};
inline constexpr Code painting_transparent{"T182", "a painting has transparent pixels",
                                           "paint them, or mark them as water with --water"};
inline constexpr Code mask_unclear{"T183", "a mask does not say what is where",
                                   "paint it in the colours that the manual gives"};
inline constexpr Code door_not_found{"T184", "the closed picture shows no such door",
                                     "give each door's place with --door NAME=X,Y,W,H"};
inline constexpr Code door_conflict{"T185", "two doors have the same name or cell",
                                    "rename or move one of them"};
inline constexpr Code change_left_out{"T186", "a change in the closed picture belongs to no door",
                                      "name it with --door if it is one"};

}  // namespace asset::codes
