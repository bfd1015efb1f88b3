#pragma once

// The rules of a TIS and its pages, for the code that reads and writes them.

#include <asset/infinity/tileset.hpp>
#include <optional>
#include <span>

namespace asset::infinity {

/// 256 entries of blue, green, red and a spare byte.
inline constexpr std::size_t palette_bytes = 1024;
/// As entry 0 of a tile's palette, this colour is transparent.
inline constexpr Rgba color_key{0, 255, 0, 255};

[[nodiscard]] constexpr bool is_tile_size(std::int64_t side) noexcept {
  return side == 64 || side == 128 || side == 256 || side == 512;
}

/// The first of these that gives one of the four sizes:
/// 1. `header_field`, the value at 0x14. Any other value is logged and counts as absent.
/// 2. The GCD of the differences between those of the first 32 records that share a page.
/// 3. A guess, which is logged: the commonest step between consecutive records; else 256 when a
///    coordinate exceeds 1024; else 64.
[[nodiscard]] TileSize decide_tile_size(std::optional<std::uint32_t> header_field,
                                        std::span<const TileRecord> records,
                                        LogSink* log = nullptr);

/// `A260003` for page 3 of `AR2600`. Requires a page from 0 to 99.
[[nodiscard]] std::string page_name(std::string_view tileset_name, std::int32_t page);

/// The second half of `load_tileset`, for a TIS that was parsed already. `path` names the pages.
[[nodiscard]] Result<Tileset> load_pages(Tis tis, const std::filesystem::path& path,
                                         const TilesetOptions& options = {});

}  // namespace asset::infinity
