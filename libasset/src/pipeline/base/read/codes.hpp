#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code folder_loop{"F110", "a link leads back into a folder above it",
                                  "remove the link"};
inline constexpr Code name_not_utf8{"F111", "a name is not valid UTF-8", "rename the file"};
inline constexpr Code text_not_utf8{"F120", "a text file is not valid UTF-8",
                                    "save the file as UTF-8"};
inline constexpr Code xml_syntax{"B110", "a file is not valid XML", "correct the text there"};
inline constexpr Code bad_attribute{"B111", "a value in an editor's file is missing or wrong",
                                    "correct it, or save the file again from its editor"};
inline constexpr Code include_loop{"B112", "a Flare file includes itself", "remove that INCLUDE"};
inline constexpr Code art_outside_grid{"A105", "a sheet has art outside the cells of its grid",
                                       "correct the cell size, spacing or border"};

}  // namespace asset::codes
