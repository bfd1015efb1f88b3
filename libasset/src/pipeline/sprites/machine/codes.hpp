#pragma once

#include <asset/anim/codes.hpp>

namespace asset::codes {

inline constexpr Code state_unreachable{"M120", "no events lead to a state",
                                        "add a rule that names it, or remove it"};
inline constexpr Code rule_never_fires{"M121", "a rule can never fire",
                                       "correct its guard or its order, or remove it"};
inline constexpr Code waits_for_loop{
    "M122", "a state waits for the end of a clip that never ends",
    "give the clip the mode \"once\", or the state \"next\": \"stay\" and no onEnd"};
inline constexpr Code no_way_out{"M123", "a state that is not final has no way out",
                                 "add a rule that leaves it, or mark it \"final\""};
inline constexpr Code never_happens{"M124", "something listed under \"never\" happens",
                                    "correct the rules that lead there"};
inline constexpr Code too_large_to_explore{
    "M125", "a machine is too large to explore, and is not proved",
    "use fewer flags, list those that exclude each other together, or raise the limit of steps"};

}  // namespace asset::codes
