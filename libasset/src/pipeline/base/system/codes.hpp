#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code write_refused{"S102", "the system refused to write a file",
                                    "check the permissions and the free space there"};

}  // namespace asset::codes
