#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code action_missing{"T190", "a creature has no clip for an action",
                                     "add the clip, or choose one with --clip ACTION=CLIP"};
inline constexpr Code action_ambiguous{"T191", "several clips could be one action",
                                       "choose one with --clip ACTION=CLIP"};
inline constexpr Code clip_without_action{"T192", "a clip is no action of the creature's type",
                                          "give it an action with --clip ACTION=CLIP"};
inline constexpr Code direction_missing{"T193", "a creature's clip has no art for a direction",
                                        "render it facing s, sw, w, nw and n at least"};

}  // namespace asset::codes
