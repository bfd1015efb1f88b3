#pragma once

// Edits a WED's bytes and leaves everything else in it unchanged. Requires bytes that `parse_wed`
// accepts.

#include <asset/core/file_reader.hpp>
#include <asset/infinity/wed.hpp>
#include <string_view>

namespace asset {

/// Requires an existing overlay, and a name of at most eight bytes.
void set_wed_tileset(Bytes& wed, std::size_t overlay, std::string_view name);

/// Appends a door with its name and cells, and no polygons.
[[nodiscard]] Result<void> add_wed_door(Bytes& wed, const infinity::WedDoor& door);

/// Writes the flags, tile numbers and overlay masks of `base`. Requires the same cells and frame
/// counts as the file.
[[nodiscard]] Result<void> set_wed_tiles(Bytes& wed, const infinity::WedOverlay& base);

}  // namespace asset
