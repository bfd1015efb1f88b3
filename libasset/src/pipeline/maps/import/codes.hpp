#pragma once

#include <asset/core/codes.hpp>
#include <asset/iso/codes.hpp>

namespace asset::codes {

inline constexpr Code not_a_height{"B120", "a cell of a height grid holds no clear whole number",
                                   "write a whole number there"};
inline constexpr Code ragged_row{"B121", "the rows of a height grid differ in length",
                                 "give every row the same columns"};
inline constexpr Code no_heights{"B122", "a height grid has no numbers",
                                 "save the sheet that holds the heights as CSV"};
inline constexpr Code heights_look_like_header{
    "B123", "the first row or column of a height grid looks like numbering",
    "remove the row if it is a header; it has been read as heights"};
inline constexpr Code heights_not_grey{"B124", "a picture of heights has colour",
                                       "save it as greyscale"};
inline constexpr Code orientation_unsupported{"B130", "a map's orientation is not supported",
                                              "use one of the orientations of Tiled 1.12"};
inline constexpr Code tile_undefined{"B131", "a map names a tile that no tileset has",
                                     "restore the tile, or erase it from the map"};
inline constexpr Code layer_length_wrong{"B132", "a layer does not have one tile for each cell",
                                         "save the map again from its editor"};
inline constexpr Code layer_data_damaged{"B133", "a layer's data cannot be decoded",
                                         "save the map again from its editor"};
inline constexpr Code tile_outside_image{"B134", "a tile lies outside its image",
                                         "correct the tileset, or restore the image"};
inline constexpr Code property_invalid{
    "B135", "the property height, depthLayer or footprint is misspelt or has a wrong value",
    "correct it"};
inline constexpr Code project_ambiguous{"B138", "several Tiled projects may hold a map's classes",
                                        "list the map's folder in only one of them"};
inline constexpr Code blend_mode_not_drawn{"B139", "a layer's blend mode is kept, but not drawn",
                                           "use add, multiply, screen or exclusion"};
inline constexpr Code world_pattern_invalid{
    "B140", "a pattern of a Tiled world is invalid, or matches no map",
    "write a regular expression with two groups, as in map_(\\d+)_(\\d+)\\.tmx"};

}  // namespace asset::codes
