#pragma once

// Parsers that take what the runtime's take, and also what mods and the Android editions ship.

#include <array>

#include "infinity/extra_formats.hpp"
#include "pipeline/infinity/unpack/packed_tiles.hpp"

namespace asset {

inline constexpr std::array<std::string_view, 2> packed_tileset_extensions{".tiz", ".tbc"};
inline constexpr std::array<std::string_view, 2> packed_picture_extensions{".moz", ".mbc"};

/// Reads a TIS, TIZ or TBC.
[[nodiscard]] Result<infinity::Tis> parse_any_tis(std::span<const std::byte> bytes,
                                                  LogSink* log = nullptr,
                                                  const ForEach& for_each = {});

/// Reads a PVRZ of BC1, BC3, ETC1 or ETC2. An ETC page is decoded into `Pvrz::texels`, and its
/// `format` is the one that can hold its alpha.
[[nodiscard]] Result<infinity::Pvrz> parse_any_pvrz(std::span<const std::byte> bytes);

/// For `TilesetOptions::extra_formats`.
inline constexpr infinity::ExtraFormats tool_formats{parse_any_tis, parse_any_pvrz,
                                                     packed_tileset_extensions};

[[nodiscard]] inline bool is_packed(const infinity::Tis& tis) { return !tis.textures.empty(); }
[[nodiscard]] inline bool is_etc_page(const infinity::Pvrz& page) {
  return page.texels.width() > 0;
}

}  // namespace asset
