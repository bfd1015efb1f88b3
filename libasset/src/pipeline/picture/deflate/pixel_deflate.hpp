#pragma once

#include <asset/core/file_reader.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

namespace asset {

/// Rows as a PNG compresses them: each is a filter byte and then its pixels.
struct FilteredRows {
  std::span<const std::uint8_t> bytes;
  std::size_t row_bytes;    ///< Including the filter byte.
  std::size_t pixel_bytes;  ///< 3 or 4.
};

/// A raw deflate stream, found by looking for copies only where a pixel starts. Up to `tries`
/// earlier places are compared with each. Unless it `ends_stream`, another can be appended.
[[nodiscard]] Bytes deflate_pixels(const FilteredRows& rows, int tries, bool ends_stream);

}  // namespace asset
