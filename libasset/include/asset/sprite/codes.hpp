#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code layout_empty{"A101", "a layout has a frame size, columns or rows of 0",
                                   "give each a value of 1 or more"};
inline constexpr Code atlas_size_invalid{"A102", "a side of the atlas is outside 1 to 16777216",
                                         "pass the size of the sheet's texture"};
inline constexpr Code frame_index_past_end{"A103", "a frame index is past the last frame",
                                           "use an index below columns times rows"};
inline constexpr Code layout_does_not_fit{"A104", "a layout does not fit its sheet",
                                          "correct the layout, or enlarge the image"};

inline constexpr Code frame_outside_page{"A110", "a frame lies outside its page or its canvas",
                                         "pack the atlas again"};
inline constexpr Code frame_not_its_cell{"A111", "a frame of a grid sheet is not its cell",
                                         "pack the atlas again"};
inline constexpr Code page_size_mismatch{"A112", "a page has another size than its manifest states",
                                         "pack the atlas again"};
inline constexpr Code unknown_frame{"A113", "no frame has that name",
                                    "correct the name, or add the image"};
inline constexpr Code unknown_clip{"A114", "no clip has that name",
                                   "correct the name, or add the clip"};
inline constexpr Code clip_invalid{"A115", "a clip's frames, durations and markers disagree",
                                   "correct the clip"};
inline constexpr Code nine_slice_too_large{"A116", "a nine-slice's borders exceed its frame",
                                           "make the borders narrower"};
inline constexpr Code unknown_font{"A117", "no font has that name",
                                   "correct the name, or add the font"};
inline constexpr Code unknown_companion{"A118", "no companion has that name",
                                        "correct the name, or pack with --companions"};
inline constexpr Code pieces_invalid{"A119", "a frame's pieces do not form a sprite",
                                     "pack the atlas again"};

}  // namespace asset::codes
