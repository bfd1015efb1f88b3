#pragma once

#include <asset/core/diagnostic.hpp>

namespace asset::codes {

inline constexpr Code font_damaged{"I110", "a font file is cut short or damaged",
                                   "download or export it again"};
inline constexpr Code glyphs_missing{"I111", "a font lacks characters that were asked for",
                                     "use another font, or leave them out"};

}  // namespace asset::codes
