#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code machine_unknown_name{"M101", "a machine does not declare a name",
                                           "correct the name, or declare it"};
inline constexpr Code machine_bad_name{"M102", "a name is taken, or cannot stand in a guard",
                                       "choose another name"};
inline constexpr Code guard_syntax{"M103", "a guard cannot be read",
                                   "join names with &, | and !, as in \"moving & !busy\""};
inline constexpr Code machine_rule_misplaced{"M104", "a rule does what its place does not allow",
                                             "move it to an event or to onEnd"};
inline constexpr Code machine_clip_missing{"M105", "the atlas lacks a state's clip or frame",
                                           "add it to the atlas, or correct the state"};
inline constexpr Code machine_marker_missing{"M106", "a state's clip lacks a marker",
                                             "add the marker to the clip, or correct the name"};
inline constexpr Code machine_instant_cycle{
    "M107", "states can hand over to each other without time passing",
    "move one of the markers to a later frame"};
inline constexpr Code machine_not_packed{"M110",
                                         "an atlas does not list the machine that is asked for",
                                         "name it under \"machine\" in the recipe, and pack again"};

}  // namespace asset::codes
