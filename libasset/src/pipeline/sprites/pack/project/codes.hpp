#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code project_unsupported{
    "A140", "a project's setting is not supported, and the game would see the difference",
    "change it in the project"};
inline constexpr Code project_setting_ignored{
    "A141", "a project's setting is not followed, and the frames stay the same",
    "change it in the project, or move to a recipe with `atlaspack recipe`"};
inline constexpr Code project_damaged{"A142",
                                      "a project file is damaged, or a value in it is wrong",
                                      "correct it, or save it again in its tool"};

}  // namespace asset::codes
