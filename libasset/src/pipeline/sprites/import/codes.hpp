#pragma once

#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>
#include <asset/sprite/codes.hpp>

#include "pipeline/picture/aseprite/codes.hpp"

namespace asset::codes {

inline constexpr Code import_other_page{"I122", "a page is missing, and its namesake is used",
                                        "correct the name in the file"};
inline constexpr Code import_outside_page{"I123", "an imported frame lies outside its page",
                                          "export the file and its pages again, together"};
inline constexpr Code import_renamed{"I124", "a file gives one name twice", "rename one"};
inline constexpr Code import_clip_broken{"I125", "an imported clip names frames that are not there",
                                         "export all its frames, or state the clip in a recipe"};
inline constexpr Code import_no_layer{"I126", "no layer is of that name, or none is left to draw",
                                      "correct the layers that are asked for"};
inline constexpr Code import_tags_unclear{"I129", "a sheet does not say which frames its tags have",
                                          "import the Aseprite file itself, or export all frames, "
                                          "or put {tag}_{tagframe} in the item names"};

}  // namespace asset::codes
