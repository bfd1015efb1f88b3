#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code grid_empty{"D150", "a depth table has a side of less than one cell",
                                 "give it a width and a height of 1 or more"};
inline constexpr Code chunk_size_invalid{"D151", "a chunk's side is not a power of two",
                                         "use 8, 16 or 32, say"};
inline constexpr Code chunk_cap_invalid{"D152", "the cap on chunks is less than 1",
                                        "allow one chunk or more"};
inline constexpr Code layer_out_of_range{"D153", "a depth layer is outside -511 to 511",
                                         "use a layer in that range"};
inline constexpr Code cell_out_of_range{"D154", "a chunk has cells outside -32767 to 32766",
                                        "move the map nearer to the origin"};
inline constexpr Code chunk_budget_exhausted{"D155", "a depth table needs more chunks than its cap",
                                             "raise the cap, which is --max-chunks in isobake"};
inline constexpr Code height_out_of_range{"D156", "a height is outside -2047 to 2047",
                                          "use a height in that range"};
inline constexpr Code height_count_wrong{"D157", "there is not one height for each covered cell",
                                         "give the heights of all whole chunks, row by row"};
inline constexpr Code cell_not_covered{"D158", "a cell is outside a depth table",
                                       "use a covered cell, or grow the table first"};
inline constexpr Code chunk_added{"D159", "a depth table has grown by a chunk", "none is needed"};
inline constexpr Code depth_file_damaged{"D160", "a depth file is damaged", "bake it again"};
inline constexpr Code depth_key_wrong{"D161", "a stored key is not that of its cell and height",
                                      "change the heights in the source, and bake it again"};
inline constexpr Code map_inconsistent{"D162", "a map's parts do not fit together",
                                       "bake it again"};
inline constexpr Code unknown_tile{"D163", "a map has no tile of that id",
                                   "bake with --all-tiles to keep the tiles that no cell uses"};
inline constexpr Code unknown_layer{"D164", "a map has no such layer", "use one of its layers"};

}  // namespace asset::codes
