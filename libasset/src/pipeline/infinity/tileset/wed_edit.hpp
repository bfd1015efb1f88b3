#pragma once

// Edits a WED's bytes and leaves everything else in it unchanged. Requires bytes that `parse_wed`
// accepts.

#include <asset/core/file_reader.hpp>
#include <asset/infinity/wed.hpp>
#include <string_view>

namespace asset {

/// Requires an existing overlay, and a name of at most eight bytes.
void set_wed_tileset(Bytes& wed, std::size_t overlay, std::string_view name);

/// Writes the flags and tile numbers of `base`. Requires the same cells and frame counts as the
/// file.
[[nodiscard]] Result<void> set_wed_tiles(Bytes& wed, const infinity::WedOverlay& base);

}  // namespace asset
