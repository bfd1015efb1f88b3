#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code image_truncated{"I101", "an image file ends too early",
                                      "copy or export it again"};
inline constexpr Code image_damaged{"I102", "an image file is damaged, or of a rare variant",
                                    "export it again as PNG"};
inline constexpr Code decoder_missing{"I103", "a page has no format that can be loaded here",
                                      "add png to --format"};

}  // namespace asset::codes
