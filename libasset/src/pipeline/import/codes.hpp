#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code folder_loop{"F110", "a link leads back into a folder above it",
                                  "remove the link"};
inline constexpr Code name_not_utf8{"F111", "a name is not valid UTF-8", "rename the file"};
inline constexpr Code art_outside_grid{"A105", "a sheet has art outside the cells of its grid",
                                       "correct the cell size, spacing or border"};

}  // namespace asset::codes
