#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code setting_set_aside{"X101", "a setting has no effect on these outputs",
                                        "leave the setting out"};
inline constexpr Code not_carried{"X102", "an export cannot carry something that the atlas has",
                                  "read it from the manifest, if the game needs it"};
inline constexpr Code name_refused{"X103", "an export cannot hold a name", "rename it"};
inline constexpr Code names_collide{"X104", "two names become one in an export", "rename one"};
inline constexpr Code clip_left_out{"X105", "a clip is left out of an export",
                                    "build it from its frames in the game"};
inline constexpr Code alpha_dropped{"X106", "the format of the pages loses transparency",
                                    "use --format png, png8 or webp"};
inline constexpr Code layout_not_kept{"X107", "the previous layout cannot be read",
                                      "restore the previous manifest to keep its layout"};
inline constexpr Code engine_needs_setup{"X120", "an engine misreads an export by default",
                                         "set the engine up as the message says"};
inline constexpr Code page_count_changed{"X121", "the game has another number of files to load",
                                         "change the list of files in the game"};

}  // namespace asset::codes
