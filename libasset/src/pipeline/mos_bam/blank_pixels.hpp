#pragma once

#include <asset/core/codes.hpp>
#include <asset/core/result.hpp>

#include "core/text.hpp"

namespace asset {

/// What no block of a V2 covers is transparent and costs no bytes, so a small file could claim any
/// amount of it.
[[nodiscard]] inline Result<void> check_blank_pixels(std::int64_t stated, std::int64_t drawn) {
  constexpr std::int64_t most = 1 << 24;
  if (stated - drawn <= most) return {};
  return Error(codes::over_limit, {},
               concat("it states ", stated, " pixels, but its blocks give only ", drawn,
                      "; the rest exceed the limit of ", most));
}

}  // namespace asset
