#pragma once

#include <asset/core/codes.hpp>

namespace asset::codes {

inline constexpr Code would_overwrite_input{"F109", "an output would replace an input",
                                            "choose another output, or pass --force"};
inline constexpr Code write_refused{"S102", "the system refused to write a file",
                                    "check the permissions and the free space there"};
/// The letter U marks a wrong command line; the tools exit with 2 on it.
inline constexpr Code usage{"U101", "the command line is wrong", "see --help"};

/// Stands for faults that are in the job's log already, and is never printed.
inline constexpr Code already_reported{"", "the job failed"};

}  // namespace asset::codes
