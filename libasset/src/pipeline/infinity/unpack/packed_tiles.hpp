#pragma once

// The compressed tilesets and pictures that mods ship, and that their installers unpack: TIZ and
// MOZ of tispack, and TBC and MBC of tileconv. Errors name no file.

#include <asset/infinity/tileset.hpp>
#include <span>
#include <string_view>

namespace asset {

using ForEach = decltype(infinity::TilesetOptions::for_each);

/// A WED numbers its tiles in 16 bits.
inline constexpr std::int64_t max_packed_tiles = 65'535;

/// Returns `TIZ`, `TBC`, `MOZ` or `MBC` for a file that starts with these bytes, or else nothing.
[[nodiscard]] std::string_view packed_format_of(std::span<const std::byte> head);

/// Returns the count that the first 16 bytes of a TIZ or TBC state.
[[nodiscard]] std::optional<std::uint32_t> packed_tile_count(std::span<const std::byte> head);

/// Reads a TIZ or TBC as a palette tileset. Tiles that are stored without a palette are not
/// quantised: they go into `Tis::textures`.
[[nodiscard]] Result<infinity::Tis> unpack_tileset(std::span<const std::byte> bytes,
                                                   const ForEach& for_each = {});

/// Reads a MOZ or MBC.
[[nodiscard]] Result<Image> unpack_picture(std::span<const std::byte> bytes);

}  // namespace asset
