#pragma once

// Changes to the bytes of a WED that leave all else in it as it is. Each requires bytes that
// `parse_wed` accepts.

#include <asset/core/file_reader.hpp>
#include <asset/infinity/wed.hpp>
#include <string_view>

namespace asset {

/// Requires an overlay that it has, and a name of at most eight bytes.
void set_wed_tileset(Bytes& wed, std::size_t overlay, std::string_view name);

/// Takes the flags and the tile numbers of `base`. Requires the cells, and the number of frames in
/// each, that the file has.
[[nodiscard]] Result<void> set_wed_tiles(Bytes& wed, const infinity::WedOverlay& base);

}  // namespace asset
