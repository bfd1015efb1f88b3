#pragma once

// How the tools extend the loaders with formats that no desktop game reads.

#include <asset/infinity/tileset.hpp>
#include <span>
#include <string_view>

namespace asset::infinity {

struct ExtraFormats {
  /// Replaces `parse_tis`.
  Result<Tis> (*parse_tis)(std::span<const std::byte> bytes, LogSink* log,
                           const decltype(TilesetOptions::for_each)& for_each);
  /// Replaces `parse_pvrz`.
  Result<Pvrz> (*parse_pvrz)(std::span<const std::byte> bytes);
  /// Tried in this order when a WED's tileset has no `.TIS` file.
  std::span<const std::string_view> tileset_extensions;
};

/// The content of a PVRZ file, in any pixel format.
struct Pvr {
  std::uint64_t pixel_format = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Bytes data{};  ///< All that follows the header.
};

/// The first half of `parse_pvrz`.
[[nodiscard]] Result<Pvr> inflate_pvrz(std::span<const std::byte> bytes);
/// The second half of `parse_pvrz`. Fails unless the pixel format is BC1 or BC3.
[[nodiscard]] Result<Pvrz> page_of(Pvr pvr);
/// Takes the top level of a format whose blocks are as long as those of `format`.
[[nodiscard]] Result<Pvrz> top_level_of(Pvr pvr, BlockFormat format);

}  // namespace asset::infinity
