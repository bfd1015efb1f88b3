#pragma once

#include <asset/core/codes.hpp>

#include "pipeline/base/system/codes.hpp"

namespace asset::codes {

inline constexpr Code would_overwrite_input{"F109", "an output would replace an input",
                                            "choose another output, or pass --force"};
inline constexpr Code name_unfit{"F112", "an output's name is not valid on this system",
                                 "choose another name"};
inline constexpr Code foreign_file{"F113", "an output would replace a file that no run wrote",
                                   "choose another output, or pass --force"};
inline constexpr Code backup_kept{"F114", "a file was kept as a backup",
                                  "move your changes into the sources, and delete the backup"};
inline constexpr Code output_claimed{"F115", "a file belongs to another atlas or map",
                                     "give one of the two another name or folder"};
inline constexpr Code passed_over{"F116", "a picture, map or game file in a folder was not used",
                                  "convert it, or move it out of the folder"};
inline constexpr Code overtaken{"S104", "another run has written the same output meanwhile",
                                "give each output one rule, or run this again"};
/// The letter U marks a wrong command line; the tools exit with 2 on it.
inline constexpr Code usage{"U101", "the command line is wrong", "see --help"};

/// Stands for faults that are in the job's log already, and is never printed.
inline constexpr Code already_reported{"", "the job failed"};

}  // namespace asset::codes
