#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/infinity/codes.hpp>

namespace asset::codes {

inline constexpr Code picture_not_tiles{"T120", "a picture's size does not suit its tiles",
                                        "crop or resize the picture"};
inline constexpr Code tileset_name_unfit{"T121", "a name does not fit the engine's eight letters",
                                         "give the tileset a name of 2 to 7 letters"};
inline constexpr Code too_many_pages{"T122", "a tileset needs more than 100 pages",
                                     "use smaller tiles, or split the area"};
inline constexpr Code page_taken{"T123", "a page belongs to another file",
                                 "choose another name or folder, or pass --force"};
inline constexpr Code page_size_grown{"T124", "the pages are larger than was asked for",
                                      "ask for that size"};
inline constexpr Code wrong_for_target{"T125", "a file will not load in the target game",
                                       "convert it with that --target"};
inline constexpr Code large_palette_tiles{
    "T126", "no game is known to load palette tiles above 64 px", "convert it --to pvrz"};
inline constexpr Code doubtful_key{"T127", "a tile has green that may be meant as transparent",
                                   "repaint it, or pass --loose-key"};
inline constexpr Code mask_disagrees{"T128", "a cell's transparency and overlay bits disagree",
                                     "correct the WED or the tile"};
inline constexpr Code picture_lacks_tiles{"T129", "the pictures lack tiles that the WED names",
                                          "use `tisconv export` and `import`, which keep all"};
inline constexpr Code piece_ambiguous{"T130", "several files could be one exported picture",
                                      "remove all but one"};
inline constexpr Code nothing_to_convert{"T131", "a folder holds no file for this command",
                                         "check the path"};
inline constexpr Code odd_texture_size{"T132", "a texture's sides are not powers of two",
                                       "resize the picture if the game refuses it"};
inline constexpr Code shared_tile_differs{"T133", "cells that share a tile are painted differently",
                                          "give each cell its own tile in the WED"};
inline constexpr Code no_picture_changed{"T134", "an import finds only the exported pictures",
                                         "name the folder of the results with --pictures"};
inline constexpr Code partial_alpha_lost{"T142", "partial alpha is lost",
                                         "keep it with --to pvrz, or confirm --to palette"};
inline constexpr Code area_bitmap_unfit{"T180",
                                        "a search, light or height map does not suit its area",
                                        "make it again with `tisconv area`"};
inline constexpr Code door_in_liquid{"T160", "a door's cell also shows a liquid",
                                     "look at it in the game, and repaint it if need be"};
inline constexpr Code liquid_style_unfit{"T161", "the liquid masks are of another game's style",
                                         "convert the tileset with that --target"};
inline constexpr Code wed_needed{"T162", "this needs the tileset's WED",
                                 "put it beside the TIS, or name it with --wed"};
inline constexpr Code name_taken{"T163", "another file has an output's name",
                                 "choose another name or folder"};

inline constexpr Code pairing_ambiguous{
    "T165", "several WEDs or pages could belong to a tileset",
    "move the right one beside the tileset, or convert it alone with --wed and --pages-in"};
inline constexpr Code liquids_not_converted{
    "T166", "a tileset's liquid masks could not be converted",
    "put its WED beside it, name that with --wed, or confirm --liquids keep"};
inline constexpr Code wed_split{"T167", "tilesets that shared a WED now need one each",
                                "install this WED with this tileset"};
inline constexpr Code wed_would_not_fit{
    "T164", "the WED beside a tileset would no longer fit it",
    "name that WED with --wed, choose another output, or pass --force"};

}  // namespace asset::codes
