#pragma once

#include <cstddef>
#include <cstdint>

#include "image/png_unfilter.hpp"

namespace asset {

/// Applies None, Sub, Up or Paeth to a row of `length` bytes whose pixels have `step` bytes.
void filter_png_row(PngFilter filter, const std::uint8_t* row, const std::uint8_t* above,
                    std::uint8_t* out, std::size_t length, std::size_t step);

}  // namespace asset
