#include "pipeline/infinity/unpack/any_format.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "pipeline/infinity/unpack/etc_decode.hpp"

namespace asset {
namespace {

std::optional<Etc2Format> etc_format_of(std::uint64_t pvr_pixel_format) {
  switch (pvr_pixel_format) {
    case 6:
    case 22: return Etc2Format::rgb;
    case 23: return Etc2Format::rgba;
    case 24: return Etc2Format::rgb_a1;
    default: return std::nullopt;
  }
}

}  // namespace

Result<infinity::Tis> parse_any_tis(std::span<const std::byte> bytes, LogSink* log,
                                    const ForEach& for_each) {
  return packed_format_of(bytes).starts_with('T') ? unpack_tileset(bytes, for_each)
                                                  : infinity::parse_tis(bytes, log);
}

Result<infinity::Pvrz> parse_any_pvrz(std::span<const std::byte> bytes) {
  using enum infinity::BlockFormat;
  ASSET_TRY(infinity::Pvr pvr, infinity::inflate_pvrz(bytes));
  const std::optional<Etc2Format> etc = etc_format_of(pvr.pixel_format);
  if (!etc) return infinity::page_of(std::move(pvr));
  ASSET_TRY(const infinity::Pvrz stored,
            infinity::top_level_of(std::move(pvr), etc == Etc2Format::rgba ? bc3 : bc1));
  Image texels = decode_etc2(stored.blocks, *etc, stored.size);
  const bool has_partial_alpha =
      std::ranges::any_of(texels.pixels(), [](Rgba texel) { return texel.a % 255 != 0; });
  return infinity::Pvrz{stored.size, has_partial_alpha ? bc3 : bc1, {}, std::move(texels)};
}

}  // namespace asset
