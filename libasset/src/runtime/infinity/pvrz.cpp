#include <asset/infinity/codes.hpp>
#include <asset/infinity/pvrz.hpp>

#include "core/file_kind.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/extra_formats.hpp"
#include "infinity/fields.hpp"

namespace asset::infinity {
namespace {

bool starts_as_zlib(std::span<const std::byte> stream) {
  const auto header = ByteReader(stream).big<std::uint16_t>();
  return (header >> 8 & 15) == 8 && header % 31 == 0;
}

std::string describe_pixel_format(std::uint64_t format) {
  if (format <= 3) return "PVRTC";
  if (format == 6) return "ETC1";
  if (format >= 22 && format <= 24) return "ETC2";
  if (format == 9) return "DXT3";
  return format >> 32 != 0 ? "uncompressed" : concat("of the pixel format ", format);
}

Result<Pvr> read_pvr(Bytes pvr) {
  const std::string_view magic = as_text(pvr).substr(0, 4);
  const bool reversed = magic == "\3RVP";
  ByteReader header(pvr, 8);
  const auto field = [&] {
    return reversed ? header.big<std::uint32_t>() : header.little<std::uint32_t>();
  };
  const auto format = reversed ? header.big<std::uint64_t>() : header.little<std::uint64_t>();
  header.skip(8);
  const std::uint32_t height = field();
  const std::uint32_t width = field();
  header.skip(16);
  header.skip(field());
  if (header.overran() || (magic != "PVR\3" && !reversed))
    return Error(codes::infinity_damaged, {}, "what it inflates to has no whole PVR 3 header");
  pvr.erase(pvr.begin(), pvr.begin() + static_cast<std::ptrdiff_t>(header.offset()));
  return Pvr{format, width, height, std::move(pvr)};
}

}  // namespace

std::string_view to_string(BlockFormat format) noexcept {
  return format == BlockFormat::bc1 ? "bc1" : "bc3";
}

Result<Pvr> inflate_pvrz(std::span<const std::byte> bytes) {
  if (bytes.empty() || (bytes.size() >= 6 && !starts_as_zlib(bytes.subspan(4))))
    return wrong_kind_error(bytes, "a PVRZ texture");
  ASSET_TRY(Bytes pvr, inflate_declared(bytes, 0));
  return read_pvr(std::move(pvr));
}

Result<Pvrz> top_level_of(Pvr pvr, BlockFormat format) {
  ASSET_TRY(const Size size, checked_image_size(pvr.width, pvr.height));
  const std::size_t needed = block_bytes(format, size);
  if (needed > pvr.data.size()) {
    return Error(
        codes::infinity_truncated, {},
        concat("a texture of ", size, " px needs ", needed, " bytes, but has ", pvr.data.size()));
  }
  pvr.data.resize(needed);
  return Pvrz{size, format, std::move(pvr.data)};
}

Result<Pvrz> page_of(Pvr pvr) {
  const std::uint64_t format = pvr.pixel_format;
  if (format == 7 || format == 11)
    return top_level_of(std::move(pvr), format == 7 ? BlockFormat::bc1 : BlockFormat::bc3);
  return Error(codes::texture_unsupported, {},
               concat("the texture is ", describe_pixel_format(format), ", not DXT1 or DXT5"));
}

Result<Pvrz> parse_pvrz(std::span<const std::byte> bytes) {
  ASSET_TRY(Pvr pvr, inflate_pvrz(bytes));
  return page_of(std::move(pvr));
}

}  // namespace asset::infinity
