#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code file_missing{"F101", "a file does not exist", "check the path"};
inline constexpr Code file_empty{"F102", "a file is empty", "save or export it again"};
inline constexpr Code lfs_pointer{"F103", "a file is only a Git LFS pointer", "run `git lfs pull`"};
inline constexpr Code wrong_kind{"F104", "a file is not of the kind that is needed",
                                 "check that this is the file that you meant"};
inline constexpr Code over_limit{"F105", "an input exceeds a limit of the library",
                                 "split it into smaller parts"};
inline constexpr Code newer_version{"F106", "a file has a newer format version",
                                    "update libasset, or build the file again with this version"};
inline constexpr Code unsafe_path{"F107", "a name would lead outside its folder",
                                  "use a relative name without `..`"};
inline constexpr Code checksum_mismatch{"F108", "a file is not the one that its manifest names",
                                        "build both again"};

inline constexpr Code json_syntax{"J101", "a file is not valid JSON", "correct the text there"};
inline constexpr Code json_missing_key{"J102", "a required key is missing", "add it"};
inline constexpr Code json_bad_value{"J103", "a value has the wrong type or range",
                                     "correct the value"};
inline constexpr Code json_unknown_key{"J104", "a key is unknown", "remove it"};
inline constexpr Code json_duplicate_key{"J105", "an object has one key twice",
                                         "remove or rename one"};

// The letter S marks what the system refused; the tools exit with 3 on these.
inline constexpr Code read_refused{"S101", "the system refused to read a file",
                                   "check its permissions"};
inline constexpr Code out_of_memory{"S103", "the memory ran out",
                                    "free some memory, or split the job"};

}  // namespace asset::codes
