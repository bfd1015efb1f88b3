#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code infinity_truncated{"T101", "an Infinity Engine file ends too early",
                                         "copy or extract it again"};
inline constexpr Code infinity_damaged{"T102", "an Infinity Engine file contradicts itself",
                                       "restore it from its source"};
inline constexpr Code texture_unsupported{"T103", "a PVRZ is neither DXT1 nor DXT5",
                                          "use the file of a desktop game"};
inline constexpr Code tile_size_invalid{"T104", "a header's tile size is not 64, 128, 256 or 512",
                                        "convert the tileset, which states the size anew"};
inline constexpr Code tile_size_guessed{"T105", "a tile size had to be guessed",
                                        "state the size if this is wrong"};
inline constexpr Code page_missing{"T106", "a page does not exist",
                                   "put it beside the file, or name its folder"};
inline constexpr Code page_number_invalid{"T107", "a tile's page is not 0 to 99, or -1",
                                          "restore the tileset from its source"};
inline constexpr Code outside_page{"T108", "a tile or block lies outside its page",
                                   "check that the page belongs to this file"};
inline constexpr Code tile_missing{"T109", "a WED names a tile that its tileset lacks",
                                   "check that the WED belongs to this tileset"};
inline constexpr Code liquid_missing{"T110", "a liquid's tileset does not exist",
                                     "extract it from the game, and name its folder"};
inline constexpr Code tileset_cache_full{"T111", "an area has more than 16 tilesets",
                                         "use fewer overlays"};
inline constexpr Code color_key_misplaced{"T112", "a tile uses the key colour at an index above 0",
                                          "move it to index 0 if it is meant as a hole"};

}  // namespace asset::codes
