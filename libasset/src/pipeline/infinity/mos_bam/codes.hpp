#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/infinity/codes.hpp>

#include "pipeline/infinity/tileset/codes.hpp"

namespace asset::codes {

inline constexpr Code frame_ends_early{"T140", "a frame's data ends before its last pixel",
                                       "repaint it if pixels are missing"};
inline constexpr Code beyond_format{"T141", "a MOS or BAM cannot hold so much",
                                    "split it into several files"};
inline constexpr Code page_numbers_used_up{"T143", "no MOS page number is free",
                                           "choose a lower --first-page"};
inline constexpr Code durations_dropped{"T148", "a BAM does not keep a clip's timing",
                                        "pass --fps 15, which repeats frames"};
inline constexpr Code cycles_overlap{"T149", "two clips need the same cycle",
                                     "raise the number in the later clip's name"};

}  // namespace asset::codes
