#pragma once

#include <asset/core/file_reader.hpp>
#include <cstdint>
#include <span>

namespace asset {

/// Appends a GIF image's data: the code size, the LZW codes in sub-blocks, and the empty block.
/// Requires an index, and that all fit in `index_bits`, from 2 to 8.
void append_gif_lzw(Bytes& file, std::span<const std::uint8_t> indices, int index_bits);

}  // namespace asset
