#pragma once

#include <cstddef>
#include <cstdint>

namespace asset {

enum class PngFilter : std::uint8_t { none, sub, up, average, paeth };

/// Undoes `filter` on a row of `length` bytes whose pixels have `step` bytes. `above` is the row
/// before, unfiltered; zeros for the first. `out` may be `filtered` itself.
void unfilter_png_row(PngFilter filter, const std::uint8_t* filtered, const std::uint8_t* above,
                      std::uint8_t* out, std::size_t length, std::size_t step);

}  // namespace asset
