#include "pipeline/infinity/mos_bam/mos.hpp"

#include <asset/infinity/tis.hpp>

#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/mos_bam/codes.hpp"
#include "pipeline/infinity/tileset/palette_tiles.hpp"
#include "pipeline/infinity/unpack/packed_tiles.hpp"

namespace asset {
namespace {

using infinity::palette_bytes;
using infinity::table_at;

constexpr std::size_t mos_header_bytes = 24;
constexpr std::int32_t mos_block_px = 64;

/// Empty for a block that lies outside the picture, as one real file's last column does.
Rect mos_block_rect(std::int64_t block, Size grid, Size picture) {
  const Point cell{static_cast<std::int32_t>(block % grid.width),
                   static_cast<std::int32_t>(block / grid.width)};
  return intersection({cell.x * mos_block_px, cell.y * mos_block_px, mos_block_px, mos_block_px},
                      rect_at({}, picture));
}

Result<Image> decode_palette_mos(std::span<const std::byte> bytes, ByteReader header) {
  const Size stated{header.little<std::uint16_t>(), header.little<std::uint16_t>()};
  const Size grid{header.little<std::uint16_t>(), header.little<std::uint16_t>()};
  const auto side = header.little<std::uint32_t>();
  const std::uint64_t palettes_at = header.little<std::uint32_t>();
  ASSET_TRY(const Size size, checked_image_size(stated.width, stated.height));
  if (side != mos_block_px) {
    return Error(codes::infinity_damaged, {.byte_offset = 16},
                 concat("its blocks have ", side, " px, but the format has only ", mos_block_px));
  }
  if (grid.width * mos_block_px < size.width || grid.height * mos_block_px < size.height) {
    return Error(codes::infinity_damaged, {.byte_offset = 12},
                 concat(grid, " blocks do not cover a picture of ", size, " px"));
  }
  const auto count = static_cast<std::uint64_t>(grid.area());
  const std::uint64_t offsets_at = palettes_at + count * palette_bytes;
  ASSET_TRY(ByteReader palettes,
            table_at(bytes, "the palettes", palettes_at, count, palette_bytes));
  ASSET_TRY(ByteReader offsets, table_at(bytes, "the blocks' offsets", offsets_at, count, 4));
  Image picture(size);
  for (std::int64_t block = 0; block < grid.area(); ++block) {
    const auto palette = palettes.take(palette_bytes);
    const std::uint64_t pixels_at = offsets_at + 4 * count + offsets.little<std::uint32_t>();
    const Rect area = mos_block_rect(block, grid, size);
    if (area.empty()) continue;
    ASSET_TRY(ByteReader indices,
              table_at(bytes, concat("block ", block), pixels_at, area.height, area.width));
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
      Rgba* pixel = &picture.at(area.x, y);
      for (const std::byte index : indices.take(area.width)) {
        const Rgba color = infinity::palette_color(palette, std::to_integer<std::size_t>(index));
        *pixel++ = color == infinity::color_key ? Rgba{} : color;
      }
    }
  }
  return picture;
}

}  // namespace

Result<Mos> parse_mos(std::span<const std::byte> bytes) {
  Mos mos;
  if (const std::string_view format = packed_format_of(bytes); format.starts_with('M')) {
    ASSET_TRY(Image pixels, unpack_picture(bytes));
    const Size size = pixels.size();
    return Mos{{"MOS"}, size, std::move(pixels), format};
  }
  ASSET_TRY(mos.file, parse_container(bytes, "MOS"));
  ASSET_TRY(ByteReader header, table_at(mos.file.bytes, "the header", 8, 1, mos_header_bytes - 8));
  if (mos.file.storage != Storage::pvrz) {
    ASSET_TRY(mos.pixels, decode_palette_mos(mos.file.bytes, header));
    mos.size = mos.pixels.size();
    return mos;
  }
  const auto width = header.little<std::uint32_t>();
  ASSET_TRY(mos.size, checked_image_size(width, header.little<std::uint32_t>()));
  const auto count = header.little<std::uint32_t>();
  ASSET_CHECK(read_page_blocks(mos.file, header.little<std::uint32_t>(), count));
  std::int64_t drawn_pixels = 0;
  ASSET_CHECK(count_drawn_pixels(mos.file.blocks, mos.size, drawn_pixels));
  ASSET_CHECK(check_blank_pixels(mos.size.area(), drawn_pixels));
  return mos;
}

Result<Container> palette_mos(const Image& picture, Effort effort, const Workers& workers,
                              Fidelity& fidelity) {
  const Size size = picture.size();
  if (std::max(size.width, size.height) > UINT16_MAX) {
    return Error(codes::beyond_format, {},
                 concat("the picture is ", size, " px, but a MOS V1 has at most 65535 a side"));
  }
  const Size grid{(size.width + mos_block_px - 1) / mos_block_px,
                  (size.height + mos_block_px - 1) / mos_block_px};
  const auto count = static_cast<std::size_t>(grid.area());
  ByteWriter writer = begin_container("MOS", Storage::palette);
  writer.u16(size.width).u16(size.height).u16(grid.width).u16(grid.height);
  writer.u32(mos_block_px).u32(mos_header_bytes).zeros(count * palette_bytes);
  std::vector<std::size_t> offsets{0};
  for (std::int64_t block = 0; block < grid.area(); ++block) {
    writer.u32(offsets.back());
    offsets.push_back(offsets.back() + mos_block_rect(block, grid, size).size().area());
  }
  const std::size_t pixels_at = writer.size();
  Bytes file = writer.zeros(offsets.back()).take();
  workers.for_each(count, [&](std::size_t i) {
    encode_palette_block(
        crop(picture, mos_block_rect(static_cast<std::int64_t>(i), grid, size)), effort,
        KeyRule::pure_green,
        std::span(file).subspan(mos_header_bytes + i * palette_bytes, palette_bytes),
        std::span(file).subspan(pixels_at + offsets[i], offsets[i + 1] - offsets[i]), fidelity);
  });
  return Container{"MOS", Storage::palette, std::move(file)};
}

Container paged_mos(Size size, std::vector<PageBlock> blocks) {
  ByteWriter head = begin_container("MOS", Storage::pvrz);
  head.u32(size.width).u32(size.height).u32(blocks.size()).u32(mos_header_bytes);
  return paged_container("MOS", head, std::move(blocks));
}

}  // namespace asset
